// Pyodide fetches and compiles its own files, but the loader has had them under way since the
// top of the document. Inside the runtime script alone, these stand in for the two calls it makes.

const PAGE_BYTES = 65536;

async function fetchEarly(url) {
  const { wasm, boot } = cmcalc.loading;
  return url.pathname.endsWith(".wasm") ? wasm : { ok: true, arrayBuffer: () => boot };
}

/** Pyodide expects a snapshot to fit in the memory that it starts with. */
function makeRoom(memory, snapshot) {
  const missing = (snapshot?.byteLength ?? 0) - memory.buffer.byteLength;
  if (missing > 0) memory.grow(Math.ceil(missing / PAGE_BYTES));
}

async function instantiateEarly(compiling, imports) {
  const module = await compiling;
  try {
    const instance = await WebAssembly.instantiate(module, imports);
    makeRoom(instance.exports.memory, await cmcalc.loading.snapshot);
    return { module, instance };
  } catch (error) {
    cmcalc.loading.fail("webassembly"); // Pyodide would only warn, and wait for ever.
    throw error;
  }
}

export { fetchEarly as fetch, instantiateEarly as "WebAssembly.instantiateStreaming" };
