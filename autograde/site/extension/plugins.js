// The site's additions to JupyterLite, and the order in which they act when a page opens.
import { Autosave } from "./autosave.js";
import { corrected } from "./corrections.js";
import { EARLIER, carefulDrive } from "./drive.js";
import { notify } from "./notices.js";
import { KERNEL, advisingOnRunAll, reportOnPython, restartIfStopFails, waitForFiles } from "./running.js";
import { download, upload, warnOfFragileStorage } from "./transfer.js";
import { Turn } from "./turn.js";

const root = new URL("../../", import.meta.url).href;

// The browser's cache would hide a corrected file, so the host is asked whether each has changed.
const cachedFetch = window.fetch;
window.fetch = (request, options) => {
  const address = new URL(request.url ?? request, location).href;
  const isCourseFile = ["files/", "api/contents/"].some((part) => address.startsWith(root + part));
  return cachedFetch(request, isCourseFile ? { ...options, cache: "no-cache" } : options);
};

// JupyterLite would put the folders into a download's name.
addEventListener("click", ({ target }) => {
  if (target.download) target.download = target.download.split("/").pop();
}, true);

async function bringCorrections(drive, path, published) {
  if (!published) return; // one of the student's own notebooks
  const { content: mine } = await drive.get(path, { content: true, format: "json" });
  const result = corrected(mine, published);
  if (!result) return;
  if (result.changed) await drive.keepEarlier(path);
  await drive.save(path, { type: "notebook", format: "json", content: result.notebook });
  if (!result.changed) return;
  notify(
    "corrected",
    "Your instructor has corrected this notebook. Your answers are still here: press Run all " +
      `and look them over. The notebook as you left it is under File ▸ Open, in "${EARLIER}".`,
  );
}

export async function makePlugins(borrow) {
  const [{ PageConfig }, services, notebooks, lite, { ILocalForage }, { IServiceWorkerManager }] =
    await Promise.all(
      [
        "@jupyterlab/coreutils",
        "@jupyterlab/services",
        "@jupyterlab/notebook",
        "@jupyterlite/services",
        "@jupyterlite/localforage",
        "@jupyterlite/apputils",
      ].map(borrow),
    );
  const page = PageConfig.getOption("notebookPage");
  const path = page === "tree" ? null : new URLSearchParams(location.search).get("path");
  const isNotebook = page === "notebooks" && path;
  reportOnPython(PageConfig);
  let autosave;

  const storage = {
    id: "rsq-site:drive",
    provides: services.IDefaultDrive,
    requires: [ILocalForage],
    activate(_, { localforage }) {
      const Drive = carefulDrive(lite.BrowserStorageDrive, root);
      // Students' work is found under this name, which is JupyterLite's own.
      const storageName = `JupyterLite Storage - ${PageConfig.getOption("baseUrl")}`;
      return new Drive({ storageName, localforage });
    },
  };

  const running = {
    id: "rsq-site:running",
    provides: notebooks.INotebookCellExecutor,
    activate(app) {
      const runCell = advisingOnRunAll(app, notebooks.runCell);
      return { runCell: async (options) => (await autosave?.now(), runCell(options)) };
    },
  };

  // Python loads while the notebook is drawn, which then finds this session under its path.
  const earlyStart = {
    id: "rsq-site:early-start",
    requires: [IServiceWorkerManager],
    async activate(app, serviceWorker) {
      if (!isNotebook) return;
      await Promise.all([app.activatePlugin(KERNEL), waitForFiles(serviceWorker)]);
      if (JSON.parse(PageConfig.getOption("rsqNotPython")).includes(path)) return;
      const session = { path, name: path.split("/").pop(), type: "notebook" };
      const started = await app.serviceManager.sessions.startNew(
        { ...session, kernel: { name: "python" } },
        { kernelConnectionOptions: { handleComms: false } }, // the notebook's widgets need them
      );
      started.dispose();
    },
  };

  // The application opens no file until every plugin has finished activating.
  const keeping = {
    id: "rsq-site:keeping",
    requires: [services.IDefaultDrive],
    async activate(app, drive) {
      const context = () => app.shell.currentWidget.context;
      const commands = {
        course: ["Course", "Open the course's front page", () => open(`${root}../index.html`)],
        download: ["Download", "Save a copy on your computer", () => download(context())],
        upload: ["Upload", "Carry on from a downloaded copy", () => upload(context(), putInPlace)],
      };
      for (const [name, [label, caption, act]] of Object.entries(commands)) {
        app.commands.addCommand(`rsq-site:${name}`, { label, caption, execute: () => void act() });
      }
      if (!path) return;

      const correct = async (file) => {
        const response = isNotebook && (await drive.fetchPublished(file));
        await bringCorrections(drive, file, response?.ok && (await response.json()));
      };
      function putInPlace(content) {
        const file = context().path;
        return autosave.around(async () => {
          await drive.keepEarlier(file);
          await drive.save(file, { type: "notebook", format: "json", content });
          await correct(file);
        });
      }

      const turn = new Turn(root, path, {
        beforeLeaving: () => autosave?.pause(),
        afterReturning: () => autosave?.resume(),
      });
      await turn.take();
      app.shell.currentChanged.connect(async () => {
        if (autosave || !app.shell.currentWidget?.context) return;
        autosave = new Autosave(context(), drive, turn);
        context().pathChanged.connect((_, renamed) => turn.follow(renamed));
        if (!isNotebook) return;
        restartIfStopFails(app.commands, context().sessionContext);
        warnOfFragileStorage(context());
      });
      await correct(path);
    },
  };

  return [storage, running, earlyStart, keeping].map((plugin) => ({ ...plugin, autoStart: true }));
}
