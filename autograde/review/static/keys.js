// The keyboard. The same table drives the keys, their buttons and the help.

import { $, button, dismiss, el, fill, kbd } from "./dom.js";

export function bindKeys(commands) {
  const byKey = new Map();
  for (const command of commands) {
    for (const key of command.keys) byKey.set(key, command);
    if (command.button) $(command.button).onclick = () => command.run();
  }

  addEventListener("keydown", (event) => {
    const { target } = event;
    if (document.querySelector("dialog[open]") || event.isComposing || event.defaultPrevented)
      return;
    if (event.key === "Escape") return target === document.body ? dismiss() : target.blur();
    if (target.matches("input, textarea")) return;
    if (target.matches("button, summary, a") && ["Enter", " "].includes(event.key)) return;
    const key = keyOf(event, byKey);
    const command = byKey.get(key);
    if (!command || (command.when && !command.when())) return;
    event.preventDefault();
    if (!event.repeat || command.repeats) command.run(key);
  });

  // A click must not leave the focus on a button, where Enter would press it again.
  addEventListener("mousedown", (event) => {
    if (!event.target.closest("button, summary, nav a") || event.target.closest("dialog")) return;
    event.preventDefault();
    document.activeElement.blur();
  });

  const row = ({ label, does }) => el("tr", {}, el("td", {}, kbd(label)), el("td", {}, does));
  const close = button(["Close ", kbd("Esc")], () => $("keys").close());
  fill(
    $("keys"),
    el("div", { className: "row" }, el("h2", {}, "Keys"), close),
    el("table", {}, commands.map(row)),
  );
}

function keyOf(event, known) {
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) return key === "z" && !event.shiftKey ? "u" : "";
  if (event.altKey) return "";
  // On a French keyboard, the digits themselves need Shift.
  return known.has(key) || event.shiftKey ? key : event.code.replace("Digit", "");
}
