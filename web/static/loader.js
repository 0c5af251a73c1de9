// The first script of the page. It starts every download at once, then minds the page until
// Python takes over. BUILD comes from the bundler: {id, assets: {name: address}}, where the
// offline file has no addresses.
import { addRuntime, compileWasm, unpack } from "./assets.js";
import { mindPage } from "./waiting.js";

const root = document.documentElement;

/** Say why the page cannot start. The first reason stands, as later ones follow from it. */
function fail(reason) {
  root.dataset.failed ??= reason;
}

const ready = new Promise((resolve) => {
  const observer = new MutationObserver(resolve);
  observer.observe(root, { attributeFilter: ["data-ready"] });
});

async function keepForOfflineUse() {
  // Browsers refuse a service worker over plain HTTP and when storage is blocked.
  try {
    await navigator.serviceWorker.register("service-worker.js");
    (await navigator.serviceWorker.ready).active.postMessage(BUILD.id);
  } catch (error) {
    console.info("This page will need the network again next time.", error);
  }
}

function start() {
  const downloads = { runtime: addRuntime(), library: unpack("start"), wasm: compileWasm() };
  for (const download of Object.values(downloads)) {
    download.catch((error) =>
      fail(error instanceof WebAssembly.CompileError ? "webassembly" : "network"),
    );
  }
  globalThis.cmcalc = { loading: { ...downloads, unpack, ready, fail } };
  if (BUILD.assets) ready.then(() => setTimeout(keepForOfflineUse));
}

mindPage(ready);
if (globalThis.WebAssembly && globalThis.DecompressionStream) start();
else fail("webassembly");
