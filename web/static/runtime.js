// The one large script: PyScript and Pyodide. In a worker it makes the next visit's snapshot.
import { loadPyodide } from "./interpreter.js";
import { morph } from "./morph.js";
import { attachImporter, loadModule } from "./python-bundles.js";

async function onInterpreterReady({ interpreter, io }) {
  const { stderr } = io;
  io.stderr = (problem) => {
    const starting = !("ready" in document.documentElement.dataset);
    if (starting && problem instanceof Error) cmcalc.loading.fail("python");
    stderr(problem);
  };
  await attachImporter(interpreter).catch(io.stderr);
}

async function startPyScript() {
  Object.assign(cmcalc, { morph, loadModule });
  // PyScript looks for its <script type="py"> once, so the document must be all there.
  if (document.readyState === "loading") {
    await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
  }
  const { hooks } = await import("@pyscript/core");
  hooks.main.onReady.add(onInterpreterReady);
}

async function makeSnapshot({ wasm, boot, app }) {
  globalThis.cmcalc = { loading: { wasm, boot, fail: reportError } };
  const pyodide = await loadPyodide({ _makeSnapshot: true });
  const importer = pyodide.pyimport("sitecustomize");
  importer.mount(app);
  importer.rehearse();
  postMessage(pyodide.makeMemorySnapshot());
}

if (globalThis.document) await startPyScript();
else globalThis.onmessage = ({ data }) => makeSnapshot(data).catch(reportError);
