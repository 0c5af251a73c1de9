// Run main() of a Python file inside Pyodide. The argument and the result are marshalled files.
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [script, argument, result, stdLibURL] = process.argv.slice(2);
try {
  // Column numbers in tracebacks would be a tenth of the bytecode.
  const pyodide = await loadPyodide({ stdLibURL, env: { PYTHONNODEBUGRANGES: "1" } });
  pyodide.FS.writeFile("argument", readFileSync(argument));
  pyodide.runPython(readFileSync(script, "utf8"), { filename: script });
  pyodide.runPython(`
    import marshal, pathlib
    result = main(marshal.loads(pathlib.Path("argument").read_bytes()))
    pathlib.Path("result").write_bytes(marshal.dumps(result, 2))`);
  writeFileSync(result, pyodide.FS.readFile("result"));
} catch (error) {
  console.error(error.message); // Left uncaught, Node.js would print a megabyte of minified source.
  process.exitCode = 1;
}
