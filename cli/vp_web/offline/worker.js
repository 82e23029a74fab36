/** A worker: it starts Python, and passes each call from the page to a class of `browser.py`. */

/** @import { PyodideConfig } from "pyodide" */

const PYODIDE = new URL("../pyodide/", import.meta.url).href;
const isPlaying = self.name === "play";
const UNPACK = `
import io, site, zipfile
from compression import zstd

lambda archive: zipfile.ZipFile(io.BytesIO(zstd.decompress(archive.to_bytes()))).extractall(
    site.getsitepackages()[0]
)`;

/** @type {(news: string, ...details: unknown[]) => void} */
const tell = (news, ...details) => postMessage({ news, details });

const download = fetch;
// Pyodide tells of neither its progress nor a failed download.
self.fetch = async (address) => {
  const response = await download(address).catch(giveUp);
  if (!response.ok) giveUp();
  count(response.clone()).catch(giveUp);
  const isMistyped =
    /\.wasm$/.test(response.url) && !response.headers.get("content-type")?.endsWith("/wasm");
  return isMistyped
    ? new Response(response.body, { headers: { "content-type": "application/wasm" } })
    : response;
};

const python = start();
python.catch(giveUp);

addEventListener("message", async ({ data: { id, name, details } }) => {
  const worker = await python;
  try {
    const result = worker[name](...details);
    const value = await result;
    result?.destroy?.();
    postMessage({ id, value });
  } catch (error) {
    console.error(error);
    postMessage({ id, error: String(error).trim().split("\n").at(-1) });
  }
});

async function start() {
  const archives = (isPlaying ? ["vp"] : ["vp", "numpy"]).map(async (name) =>
    (await fetch(`${PYODIDE}${name}.zip.zst`)).arrayBuffer(),
  );
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(PYODIDE + name)),
  );
  /** @type {PyodideConfig} */
  const config = { indexURL: PYODIDE, createPyodideModule };
  /** @type {import("pyodide").PyodideAPI} */
  const pyodide = await loadPyodide(config);
  Object.assign(self, { pyodide }); // For the browser's console, and the benchmark.
  const unpack = pyodide.runPython(UNPACK);
  for (const archive of archives) unpack(await archive);
  return pyodide.pyimport("vp_web.offline.browser")[isPlaying ? "PlayWorker" : "JobWorker"](tell);
}

/** @param {Response} response */
async function count(response) {
  const reader = response.body?.getReader();
  for (let part = await reader?.read(); part?.value; part = await reader?.read())
    tell("fetched", part.value.length);
}

/**
 * @param {unknown} [error]
 * @returns {never}
 */
function giveUp(error) {
  tell("failed");
  throw error;
}
