// Opening and closing dialogs. Each says how to show its part of the gradebook afresh.

import { $, button, fill, kbd, openDialog } from "./dom.js";
import { move } from "./turns.js";

let reloadOpen;
let afterClosing;

export function afterEachDialog(work) {
  afterClosing = work;
}

export function showDialog(dialog, content, reload = async () => {}) {
  reloadOpen = reload;
  fill(dialog.firstElementChild, content);
  dialog.showModal();
}

export const reloadDialog = async () => openDialog() && reloadOpen();

/** Close the dialog at once. Call this only within a turn. */
export function hideDialog() {
  const dialog = openDialog();
  if (!dialog) return;
  document.body.append($("notice"));
  dialog.close();
  fill(dialog.firstElementChild);
  document.activeElement.blur(); // or the next Enter would press the button that opened it
}

/** Close the dialog once its saves are done. It stays open if one is refused. */
export function closeDialog() {
  move(async () => {
    hideDialog();
    await afterClosing();
  });
}

export const closeButton = (label = "Close") => button([`${label} `, kbd("Esc")], closeDialog);

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.oncancel = (event) => {
    event.preventDefault();
    closeDialog();
  };
  // A phone's Back can close it without asking.
  dialog.onclose = () => openDialog() || document.body.append($("refusal"));
}
