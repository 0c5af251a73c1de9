// Pyodide as PyScript gets it: with our standard library, and no catalogue of packages.
import { loadPyodide as load } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";

export { version } from "pyodide";

export async function loadPyodide(options) {
  try {
    return await load({
      ...options,
      createPyodideModule,
      indexURL: location.href.replace(/[?#].*/s, ""),
      lockFileContents: { info, packages: {} },
    });
  } catch (error) {
    globalThis.cmcalc.loading.fail("python");
    throw error;
  }
}
