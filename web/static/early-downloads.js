// Pyodide fetches and compiles its own files, but the loader has had them under way since the
// top of the document. Inside the runtime script alone, these stand in for the two calls it makes.

const { loading } = globalThis.cmcalc;
const forever = () => new Promise(() => {}); // The loader has already reported the failure.

async function fetchEarly(url) {
  if (url.pathname.endsWith(".wasm")) return loading.wasm.catch(forever);
  const { buffer } = await loading.library.catch(forever);
  return { ok: true, arrayBuffer: () => buffer };
}

async function instantiateEarly(compiling, imports) {
  const module = await compiling;
  try {
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  } catch (error) {
    loading.fail("webassembly"); // Pyodide would only warn, and wait for ever.
    throw error;
  }
}

export { fetchEarly as fetch, instantiateEarly as "WebAssembly.instantiateStreaming" };
