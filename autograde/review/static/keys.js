// The keyboard. The same table drives the keys, their buttons and the help.

import { closeButton, closeDialog, showDialog } from "./dialogs.js";
import { $, dismiss, el, kbd, openDialog } from "./dom.js";
import { isHalted } from "./turns.js";
import { watchForTyping } from "./typing.js";

/** `remember` notes how the page stands, so that keys which were typing can be taken back. */
export function bindKeys(commands, remember) {
  for (const { button, run } of commands) if (button) $(button).onclick = () => run();
  const known = new Set(commands.flatMap((command) => command.keys));
  watchForTyping(remember, (event) => known.has(keyOf(event, known)) && keyOf(event, known));

  addEventListener("keydown", (event) => {
    const { target } = event;
    if (event.isComposing || event.defaultPrevented) return;
    if (event.key === "Escape") return escape(event);
    if (target.matches("input:not([type=checkbox]), textarea, select")) return;
    if (target.matches("button, summary, a, input") && ["Enter", " "].includes(event.key)) return;
    const key = keyOf(event, known);
    const command = commands.find((each) => each.keys.includes(key) && isAvailable(each));
    if (!command) return;
    event.preventDefault();
    if (!event.repeat || command.repeats) command.run(key);
  });

  // A click must not leave the focus on a button, where Enter would press it again.
  addEventListener("mousedown", (event) => {
    if (!event.target.closest("button, summary") || event.target.closest("dialog")) return;
    event.preventDefault();
    document.activeElement.blur();
  });
}

export function showKeys(commands) {
  const row = ({ label, does }) => el("tr", {}, el("td", {}, kbd(label)), el("td", {}, does));
  const top = el("div", { className: "row" }, el("h2", {}, "Keys"), closeButton());
  showDialog($("keys"), [top, el("table", {}, commands.map(row))]);
}

function isAvailable({ when = () => true, inDialogs, whileHalted }) {
  return when() && (inDialogs || !openDialog()) && (whileHalted || !isHalted());
}

function escape(event) {
  event.preventDefault();
  if (event.repeat) return;
  if (openDialog()) return closeDialog();
  dismiss();
  event.target.blur();
}

function keyOf(event, known) {
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) return key === "z" && !event.shiftKey ? "u" : "";
  if (event.altKey || key === "tab") return "";
  // On a French keyboard, the digits themselves need Shift.
  const digit = /^Digit(\d)$/.exec(event.code)?.[1];
  return digit && !known.has(key) && !event.shiftKey ? digit : key;
}
