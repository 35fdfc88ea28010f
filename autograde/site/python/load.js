// Starts the course's Python in a worker. The first visit installs it, and later ones read the
// installed files and their bytecode back from the browser's cache.
import { Shelf } from "./shelf.js";

const INSTALLED = ["/lib", "/usr/lib"];
const BYTECODE = "/var/bytecode";

/** Loads Pyodide with `options` and the packages that `folder` lists. `report` is told "download" or "start". */
export async function loadPython(options, report, folder = import.meta.url) {
  const here = (name) => new URL(name, folder).href;
  const [{ edition, packages, wheels, ahead }, runtime, shelf] = await Promise.all([
    fetch(here("packages.json"), { cache: "no-cache" }).then((response) => response.json()),
    import(`${options.indexURL}pyodide.mjs`),
    Shelf.open(here(".")),
  ]);
  const installedAt = here(`installed/${runtime.version}/${edition}`);
  const bytecodeAt = here(`bytecode/${runtime.version}`);
  const [installed, bytecode] = await Promise.all([shelf.get(installedAt), shelf.get(bytecodeAt)]);
  report(installed ? "start" : "download");

  const pyodide = await runtime.loadPyodide({
    ...options,
    ...(installed
      ? { packages: [], stdLibURL: "data:," }
      : { packages: [...packages, ...wheels.map((name) => here(`${edition}/${name}`))] }),
    env: { ...options.env, PYTHONPYCACHEPREFIX: BYTECODE },
    async fsInit(FS) {
      FS.mkdirTree(BYTECODE);
      [installed, bytecode].forEach((files) => files?.unpack(FS));
    },
  }).catch(async (error) => {
    await shelf.discardAllBut([]); // so that nothing kept can stop every later visit
    throw error;
  });
  Object.assign(pyodide.loadedPackages, installed?.about);
  if (!installed) requireLoaded(pyodide, packages, wheels);
  const compiler = pyodide.pyimport("rsq_browser.bytecode");
  compiler.start();
  if (!installed) {
    report("start");
    shelf.put(installedAt, pyodide.FS, INSTALLED, pyodide.loadedPackages);
    shelf.discardAllBut([installedAt, bytecodeAt]);
  }
  const keepBytecode = () => void (compiler.seal() && shelf.put(bytecodeAt, pyodide.FS, [BYTECODE]));
  return { pyodide, ahead, keepBytecode };
}

// Pyodide only logs a package that fails to download.
function requireLoaded({ lockfile, loadedPackages }, packages, wheels) {
  const plain = (name) => name.toLowerCase().replace(/[-_.]+/g, "-");
  const loaded = new Set(Object.keys(loadedPackages).map(plain));
  const needed = new Set([...packages, ...wheels.map((name) => name.split("-")[0])].map(plain));
  const own = new Set(wheels.map((name) => plain(name.split("-")[0])));
  for (const name of needed) {
    if (!loaded.has(name)) throw new Error(`${name} did not arrive`);
    if (!own.has(name)) lockfile.packages[name].depends.forEach((each) => needed.add(plain(each)));
  }
}
