/**
 * Runs Python under Pyodide: node python.js PYODIDE SCRIPT [ARGUMENT...]
 * PYODIDE is the folder with its standard library. The script sees the current folder as its own.
 */

import { readFileSync, writeSync } from "node:fs";
import { resolve } from "node:path";
import { loadPyodide } from "pyodide";

const [folder, script, ...words] = process.argv.slice(2);
const pyodide = await loadPyodide({
  stdLibURL: resolve(folder, "python_stdlib.zip"),
  stderr: (line) => writeSync(2, `${line}\n`),
  env: { PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0" },
});
pyodide.mountNodeFS("/here", process.cwd());
pyodide.FS.chdir("/here");
pyodide.pyimport("sys").argv = pyodide.toPy([script, ...words]);
try {
  pyodide.runPython(readFileSync(script, "utf8"), { filename: script });
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
