// JupyterLite's kernel imports this in place of Pyodide, and gets the course's Python.
import { likeADisk } from "./files.js";
import { loadPython } from "./load.js";

export async function loadPyodide({ channel, ...options }) {
  const page = new BroadcastChannel(channel);
  try {
    const { pyodide, ahead, keepBytecode } = await loadPython(options, (stage) => page.postMessage({ stage }));
    const disk = likeADisk(pyodide.FS, "/drive");
    pyodide.pyimport("rsq_browser.kernel").start(disk.refresh, () => (disk.flush(), keepBytecode()));
    ahead.forEach((module) => pyodide.pyimport(module));
    keepBytecode();
    page.postMessage({ stage: "ready" });
    return pyodide;
  } catch (error) {
    page.postMessage({ error: error.message.trim().split("\n").pop() });
    throw error;
  }
}
