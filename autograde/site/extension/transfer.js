// Taking a notebook out of this browser, and bringing one in.
import { isCopyOf } from "./corrections.js";
import { EARLIER } from "./drive.js";
import { dismiss, notify } from "./notices.js";

/** Downloads what is on the screen, so it works even when the browser can store nothing. */
export function download({ model, path }) {
  const file = new Blob([model.toString()], { type: "application/octet-stream" });
  const link = { href: URL.createObjectURL(file), download: path.split("/").pop() };
  Object.assign(document.createElement("a"), link).click();
}

export function upload(context, putInPlace) {
  const chooser = Object.assign(document.createElement("input"), { type: "file" });
  chooser.onchange = async () => {
    const [file] = chooser.files;
    const notebook = await new Response(file).json().catch(() => null);
    if (!isNotebook(notebook)) {
      return notify("upload", `${file.name} is not a notebook. Choose the .ipynb file that you downloaded.`);
    }
    const use = async () => {
      await putInPlace(notebook);
      notify(
        "upload",
        `You are now working on ${file.name}. Press Run all to carry on. ` +
          `What was here before is under File ▸ Open, in "${EARLIER}".`,
      );
    };
    if (isCopyOf(notebook, context.model.toJSON())) return use();
    notify("upload", `${file.name} does not look like a copy of this notebook.`, { "Use it anyway": use });
  };
  chooser.click();
}

function isNotebook(value) {
  const isCell = (cell) => cell?.cell_type && cell.metadata && cell.source !== undefined;
  return value?.nbformat === 4 && value.metadata && Array.isArray(value.cells) && value.cells.every(isCell);
}

export async function warnOfFragileStorage(context) {
  if (sessionStorage.rsqKnowsOfStorage || (await navigator.storage?.persisted())) return;
  notify(
    "fragile",
    "This browser has not promised to keep your work, and may erase it. Download a copy before you leave.",
    { Download: () => download(context), Close: () => (sessionStorage.rsqKnowsOfStorage = true) },
    "status",
  );
  if (await navigator.storage?.persist()) dismiss("fragile"); // Firefox asks the student first
}
