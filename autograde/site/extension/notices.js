// What the site says to the student. No notice acts on a key that was meant for the notebook.
const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};
const board = make("div", { className: "rsq-notices" });
const shown = new Map();
document.head.append(make("link", { rel: "stylesheet", href: new URL("notices.css", import.meta.url) }));

// The notebook makes room, or the notices would hide the cell that Jupyter scrolls to.
new ResizeObserver(() => {
  document.body.style.setProperty("--rsq-notices", `${board.offsetHeight}px`);
  dispatchEvent(new Event("resize"));
}).observe(board);

/** Replaces any notice of the same name. Each of `actions` is a button, which also closes it. */
export function notify(name, text, actions = {}, role = "alert") {
  dismiss(name);
  const buttons = Object.entries({ ...actions, Close: actions.Close }).map(([label, act]) =>
    make("button", { onclick: () => (dismiss(name), act?.()) }, label),
  );
  shown.set(name, make("div", { role }, make("span", {}, text), ...buttons));
  board.append(shown.get(name));
  if (!board.isConnected) document.body.append(board);
}

export function dismiss(name) {
  shown.get(name)?.remove();
}

/** Covers the page until the student has pressed the button and `takeOver` has finished. */
export async function askToWorkHere(takeOver) {
  const button = make("button", {}, "Work here");
  // The heading takes the focus, or a space that was being typed would press the button.
  const title = "This file is open in another tab";
  const dialog = make(
    "dialog",
    { className: "rsq-elsewhere", ariaLabel: title, onkeydown: (event) => event.stopPropagation() },
    make("h1", { tabIndex: -1, autofocus: true }, title),
    make("p", {}, "So that nothing is overwritten, you work in one tab at a time. Your work comes with you."),
    button,
  );
  dialog.oncancel = (event) => event.preventDefault();
  dialog.onclose = () => dialog.isConnected && dialog.showModal();
  document.body.append(dialog);
  dialog.showModal();
  await new Promise((resolve) => (button.onclick = resolve));
  Object.assign(button, { disabled: true, textContent: "Fetching your work…" });
  await takeOver();
  dialog.remove();
}
