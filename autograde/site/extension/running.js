// What the student is told about Python: that it is loading, was restarted or has forgotten a name.
import { dismiss, notify } from "./notices.js";

export const KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel";
const GRACE = 1500; // for a cell to end by itself after Stop, in milliseconds
const SERVICE_WORKER_TIME = 3000;
const STAGES = {
  download: "Python is downloading. Your browser keeps it, so the next visit is quicker.",
  start: "Python is starting. You can read and type meanwhile.",
};

/** Gives the kernel's worker a channel on which to say how far it has got. */
export function reportOnPython(PageConfig) {
  const settings = JSON.parse(PageConfig.getOption("litePluginSettings"));
  const channel = new BroadcastChannel(`python ${Math.random()}`);
  settings[KERNEL].loadPyodideOptions.channel = channel.name;
  PageConfig.setOption("litePluginSettings", JSON.stringify(settings));
  channel.onmessage = ({ data: { stage, error } }) => {
    if (stage === "ready") return dismiss("python");
    if (!error) return notify("python", STAGES[stage], {}, "status");
    notify("python", `Python did not load (${error}). Check your connection, and try again.`, {
      "Try again": () => location.reload(),
    });
  };
}

/** Python reads files through a service worker, which takes a moment to start on a first visit. */
export async function waitForFiles(manager) {
  const workers = navigator.serviceWorker;
  if (workers) await manager.ready.catch(() => {});
  if (manager.enabled && !workers.controller) {
    await new Promise((resolve) => {
      workers.addEventListener("controllerchange", resolve);
      setTimeout(resolve, SERVICE_WORKER_TIME);
    });
  }
  if (workers?.controller) return;
  const advice = manager.enabled
    ? "Reload the page, without holding Shift."
    : "Use an address that starts with https, in a window that is not private.";
  notify("no-files", `Python cannot read the course's data files in this window. ${advice}`);
  workers?.addEventListener("controllerchange", () => dismiss("no-files"));
}

/** Python in a browser cannot be interrupted, so Stop by itself only cancels the waiting cells. */
export function restartIfStopFails(commands, sessionContext) {
  commands.commandExecuted.connect(async (_, { id }) => {
    const kernel = sessionContext.session?.kernel;
    if (id !== "notebook:interrupt-kernel" || kernel?.status !== "busy") return;
    const hasEnded = await new Promise((resolve) => {
      const onStatus = (_, status) => status !== "busy" && settle(true);
      const settle = (value) => (kernel.statusChanged.disconnect(onStatus), resolve(value));
      kernel.statusChanged.connect(onStatus);
      setTimeout(settle, GRACE, false);
    });
    if (hasEnded) return;
    notify(
      "run-all",
      "Python was restarted to stop that cell, so it has forgotten every variable. " +
        "Your typing is kept. Fix the cell, and then press Run all.",
    );
    await sessionContext.restartKernel();
  });
}

/** Wraps `runCell` to give advice when a cell needs those above it, and they have not run in this Python. */
export function advisingOnRunAll(app, runCell) {
  let started = new WeakSet();
  const forget = (_, status) => status === "restarting" && (started = new WeakSet());

  return async (options) => {
    const { cell, notebook, sessionContext } = options;
    if (cell.model.type !== "code") return runCell(options);
    sessionContext?.statusChanged.connect(forget);
    const code = [...notebook.cells].filter((each) => each.type === "code");
    const above = code.slice(0, code.indexOf(cell.model));
    const skipped = above.filter((each) => !started.has(each));
    const advise = (lack) =>
      notify("run-all", `${lack} Press Run all.`, {
        "Run all": () => app.commands.execute("notebook:run-all-cells"),
      });
    started.add(cell.model);
    if (!skipped.length) dismiss("run-all");
    else if (skipped.length === above.length) advise("Python has started afresh, and the cells above have not run.");
    try {
      return await runCell(options);
    } catch (error) {
      const name = error.errorValue?.match(/^name '(.+)' is not defined/)?.[1];
      const mentions = (each) => each.sharedModel.getSource().split(/[^\p{L}\p{N}_]/u).includes(name);
      if (name && skipped.some(mentions)) advise(`The cell that sets ${name} has not run since Python started.`);
      throw error;
    }
  };
}
