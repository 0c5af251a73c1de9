// The first script of the page. It starts the downloads at once, and minds the page until Python
// takes over. The bundler defines BUILD: {id, assets: {name: address}}, empty in the offline file.
import { addRuntime, compileWasm, fetchBundle } from "./assets.js";
import { dropSnapshot, findSnapshot, prepareNextVisit } from "./return-visits.js";
import { mindPage, missed } from "./waiting.js";

const root = document.documentElement;

const ready = new Promise((resolve) => {
  new MutationObserver(resolve).observe(root, { attributeFilter: ["data-ready"] });
});

/** Say why the page cannot start or go on. The first reason stands, as later ones follow from it. */
function fail(reason) {
  root.dataset.failed ??= reason;
  if ("ready" in root.dataset) root.dataset.outdated = "";
  delete root.dataset.busy;
  if (reason === "python") dropSnapshot(); // In case that was the cause.
}

/** A download that says so if it fails, and then leaves whatever needs it waiting. */
function reported(download) {
  return download.catch((error) => {
    fail(error instanceof WebAssembly.CompileError ? "webassembly" : "network");
    return new Promise(() => {});
  });
}

function start() {
  reported(addRuntime());
  const wasm = reported(compileWasm());
  const boot = reported(fetchBundle("boot"));
  const snapshot = findSnapshot().then((kept) => kept?.arrayBuffer());
  // Last, so that the line stays busy while Pyodide starts. A snapshot already holds it.
  const app = Promise.all([snapshot, wasm, boot]).then(
    ([resuming]) => !resuming && reported(fetchBundle("app")),
  );
  const downloads = { wasm, boot, app, snapshot };
  globalThis.cmcalc = { loading: { ...downloads, fetchBundle, ready, fail, missed } };
  ready.then(() => setTimeout(prepareNextVisit, 0, downloads));
}

mindPage(ready);
if (globalThis.WebAssembly && globalThis.DecompressionStream) start();
else fail("webassembly");
