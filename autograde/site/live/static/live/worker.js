// Runs the page's jobs in Python, one at a time. It says how far each has got, and then replies.
const FOLDER = "/lesson";
const ALWAYS_NEEDED = /\.py$|^rsq_helpers\//;

let started;
const fetched = new Set();

onmessage = async ({ data: { setting, request } }) => {
  try {
    const { pyodide, jobs, keepBytecode } = await (started ??= start(setting));
    if (request) {
      const job = jobs.job_for(JSON.stringify(request));
      const { source } = job;
      if (source) await Promise.all([loadPackages(pyodide, source), fetchFiles(pyodide, setting, source)]);
      job.prepare();
      postMessage({ stage: "run" });
      postMessage({ reply: JSON.parse(job.finish()) });
      job.destroy();
    } else postMessage({ reply: {} });
    keepBytecode();
  } catch (error) {
    postMessage({ error: String(error.message).trim().split("\n").pop() });
  }
};

async function start(setting) {
  const { loadPython } = await import(`${setting.lite}python/load.js`);
  const options = { indexURL: new URL(setting.runtime, setting.lite).href, env: { MPLBACKEND: "agg" } };
  const { pyodide, ahead, keepBytecode } = await loadPython(options, (stage) => postMessage({ stage }), setting.folder);
  const jobs = pyodide.pyimport("rsq_page.jobs");
  pyodide.FS.mkdirTree(FOLDER);
  await fetchFiles(pyodide, setting, "");
  jobs.enter(FOLDER);
  ahead.forEach((module) => pyodide.pyimport(module));
  return { pyodide, keepBytecode, jobs };
}

async function loadPackages(pyodide, source) {
  const problems = [];
  await pyodide.loadPackagesFromImports(source, {
    messageCallback: (message) => message.startsWith("Loading") && postMessage({ stage: "more" }),
    errorCallback: (message) => problems.push(message),
  });
  if (problems.length) throw new Error("a package did not arrive");
}

/** Fetches the modules beside the lesson, and the data that this code names. */
async function fetchFiles({ FS }, { lite, files }, source) {
  const isNeeded = (name) => ALWAYS_NEEDED.test(name) || source.includes(name.split("/").pop());
  const fetchOne = async (name) => {
    const response = await fetch(`${lite}files/${name.split("/").map(encodeURIComponent).join("/")}`);
    if (!response.ok) throw new Error(`${name} did not arrive`);
    const path = `${FOLDER}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, new Uint8Array(await response.arrayBuffer()));
    fetched.add(name);
  };
  await Promise.all(files.filter((name) => !fetched.has(name) && isNeeded(name)).map(fetchOne));
}
