// Hands bundles of Python modules to their importer, web/bundler/guest/sitecustomize.py.

let importer;
const mounting = new Map();
const mounted = new Set();

function mount(bundle) {
  if (!mounting.has(bundle)) {
    // The others build on `rest`, and might take a module that is late for one that is optional.
    const base = bundle === "rest" ? null : mount("rest");
    const attempt = Promise.all([cmcalc.loading.fetchBundle(bundle), base]).then(([bytes]) => {
      importer.mount(bytes);
      mounted.add(bundle);
    });
    attempt.catch(() => mounting.delete(bundle)); // Forget a failure, so that it is tried again.
    mounting.set(bundle, attempt);
  }
  return mounting.get(bundle);
}

/** Fetch the bundle that holds a module. Resolves to whether it is worth importing again. */
export async function loadModule(name) {
  // The name in the importer's own error ends in .pyc, and its bundle may have arrived since.
  const module = name.replace(/\.pyc$/, "");
  const bundle = importer.bundle_of(module);
  if (!bundle || (name === module && mounted.has(bundle))) return false;
  await mount(bundle);
  return true;
}

/** Give a new interpreter the app now, and the rest once the page is ready. */
export async function attachImporter(interpreter) {
  const { app, snapshot, ready } = cmcalc.loading;
  importer = interpreter.pyimport("sitecustomize");
  const resumedFrom = await snapshot;
  if (resumedFrom) importer.write_files();
  else importer.mount(await app);
  resumedFrom?.transfer?.(0); // Pyodide has copied these 30 MB, but would hold on to them.
  ready.then(() => {
    importer.finish_starting();
    setTimeout(mount, 0, "rest");
  });
}
