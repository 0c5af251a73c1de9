// Starts PyScript, and gives the app the two things that it needs from JavaScript.
import morphdom from "morphdom";

const { cmcalc } = globalThis;
const { unpack, ready, fail } = cmcalc.loading;

let importer; // The Python module that holds the bundles: web/bundler/guest/sitecustomize.py.
const mounting = new Map();
const mounted = new Set();

function mount(bundle) {
  if (!mounting.has(bundle)) {
    // The others build on `rest`, and might take a module that is late for one that is optional.
    const base = bundle === "rest" ? null : mount("rest");
    const attempt = Promise.all([unpack(bundle), base]).then(([bytes]) => {
      importer.mount(bytes);
      mounted.add(bundle);
    });
    attempt.catch(() => mounting.delete(bundle)); // Forget a failure, so that it is tried again.
    mounting.set(bundle, attempt);
  }
  return mounting.get(bundle);
}

/** Fetch the bundle that holds a module. Resolves to whether it is worth importing again. */
cmcalc.loadModule = async (name) => {
  // The name in the importer's own error ends in .pyc, and its bundle may have arrived since.
  const module = name.replace(/\.pyc$/, "");
  const bundle = importer.bundle_of(module);
  if (!bundle || (name === module && mounted.has(bundle))) return false;
  await mount(bundle);
  return true;
};

/** Make an element's children match some HTML, touching only what differs. */
cmcalc.morph = (element, html) => {
  const wanted = element.cloneNode(false);
  wanted.innerHTML = html;
  morphdom(element, wanted, {
    childrenOnly: true,
    onBeforeElUpdated(shown, next) {
      if (shown.localName === "details") next.open = shown.open;
      return !shown.isEqualNode(next);
    },
  });
};

function onInterpreterReady({ interpreter, io }) {
  importer = interpreter.pyimport("sitecustomize");
  const { stderr } = io;
  io.stderr = (problem) => {
    const starting = !("ready" in document.documentElement.dataset);
    if (starting && problem instanceof Error) fail("python");
    stderr(problem);
  };
}

ready.then(() => {
  importer.finish_starting();
  setTimeout(mount, 0, "rest");
});

// PyScript looks for its <script type="py"> once, so the document must be all there.
if (document.readyState === "loading") {
  await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
}
const { hooks } = await import("@pyscript/core");
hooks.main.onReady.add(onInterpreterReady);
