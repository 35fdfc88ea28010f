// The page as a whole: its tabs, and what each key does.

import { askWhenSaved } from "./api.js";
import { loadClass, showClass } from "./class.js";
import { $, el, fill, names, notify, onEnter, tag } from "./dom.js";
import { bindKeys } from "./keys.js";
import * as marking from "./marking.js";
import { openNotebook } from "./notebook.js";

const CLASS = "class"; // a question's id has a slash
let overview;
let tab;

const tabs = () => [...overview.questions.map((question) => question.id), CLASS];
const firstUnfinished = () => overview.questions.find((question) => question.left)?.id ?? CLASS;

async function openTab(id) {
  tab = id;
  history.replaceState(null, "", `#${encodeURI(id)}`);
  showTabs();
  $("tabs").querySelector("[aria-current=true]").scrollIntoView({ block: "nearest" });
  $("class").hidden = true;
  $("loading").hidden = false;
  await marking.openQuestion(id === CLASS ? null : id);
  if (id === CLASS) await loadClass();
  if (tab !== id) return;
  $("loading").hidden = true;
  $("class").hidden = id !== CLASS;
}

function showTabs() {
  const link = (id, title, badge, tone) =>
    el(
      "button",
      { ariaCurrent: id === tab, onclick: () => openTab(id) },
      title,
      badge && tag(`${badge}`, tone),
    );
  fill(
    $("tabs"),
    overview.questions.map(({ id, title, left }) =>
      link(id, title, left || "✓", left ? "" : "good"),
    ),
    link(CLASS, "Class", overview.need_a_person, "bad"),
  );
}

async function catchUp() {
  if (document.querySelector("dialog[open]") || !$("loading").hidden) return;
  await (tab === CLASS ? loadClass() : marking.refresh());
  overview = await askWhenSaved("overview");
  showTabs();
}

function toggleNames() {
  $("names").ariaPressed = names.shown = !names.shown;
  marking.redraw();
  showClass();
}

async function openShownNotebook() {
  const student = await marking.shownStudent();
  if (student) await openNotebook(student, tab);
}

const stepTab = (by) => openTab(tabs().at((tabs().indexOf(tab) + by) % tabs().length));
const whileMarking = (command) => ({ ...command, when: marking.isOpen });

bindKeys([
  ...[
    {
      keys: [..."123456789"],
      label: "1 to 9",
      does: "Tick or untick a rubric item",
      run: (key) => marking.toggle(key - 1),
    },
    { keys: ["f"], label: "F", does: "Give full marks", button: "full", run: marking.giveFull },
    { keys: ["0"], label: "0", does: "Give zero", button: "zero", run: marking.giveZero },
    {
      keys: ["s"],
      label: "S",
      does: "Give the same mark and comment as last time",
      button: "same",
      run: marking.repeatLast,
    },
    {
      keys: ["k"],
      label: "K",
      does: "Keep the mark that earlier work was given",
      run: marking.keep,
    },
    { keys: ["p"], label: "P", does: "Type the points", run: () => $("points").select() },
    {
      keys: ["c"],
      label: "C",
      does: "Write a comment. Enter ends it; Shift+Enter starts a line",
      run: () => $("note").focus(),
    },
    {
      keys: ["enter", " "],
      label: "Enter",
      does: "Go to the next unmarked answer (Space does too)",
      button: "next",
      run: marking.next,
    },
    {
      keys: ["arrowleft"],
      label: "←",
      does: "Go to the previous answer, marked or not",
      button: "previous",
      repeats: true,
      run: () => marking.step(-1),
    },
    {
      keys: ["arrowright"],
      label: "→",
      does: "Go to the following answer, marked or not",
      button: "following",
      repeats: true,
      run: () => marking.step(1),
    },
    { keys: ["u"], label: "U", does: "Undo (Ctrl+Z does too)", button: "undo", run: marking.undo },
    {
      keys: ["r"],
      label: "R",
      does: "Edit the rubric",
      button: "edit-rubric",
      run: marking.openRubric,
    },
    {
      keys: ["o"],
      label: "O",
      does: "Open the whole notebook",
      button: "open-notebook",
      run: openShownNotebook,
    },
  ].map(whileMarking),
  {
    keys: ["q"],
    label: "Q",
    does: "Go to the next question, then to the class list",
    run: () => stepTab(1),
  },
  { keys: ["n"], label: "N", does: "Show or hide names", button: "names", run: toggleNames },
  {
    keys: ["?"],
    label: "?",
    does: "Show these keys",
    button: "show-keys",
    run: () => $("keys").showModal(),
  },
]);

$("note").oninput = () => marking.typeNote($("note").value);
$("points").onchange = () => marking.typePoints($("points").value);
$("points").onblur = marking.redraw;
for (const box of [$("note"), $("points")]) onEnter(box, () => box.blur());

marking.listeners.moveOn = () => openTab(firstUnfinished());
marking.listeners.progress = (id, left) => {
  overview.questions.find((question) => question.id === id).left = left;
  showTabs();
};
// Otherwise the focus stays on the closed dialog's button, and the next Enter goes there.
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("close", () => document.activeElement.blur());
}
$("notebook").addEventListener("close", catchUp);
addEventListener("focus", catchUp);
addEventListener("unhandledrejection", ({ reason }) => notify(reason.message, { problem: true }));
if (matchMedia("(width < 760px)").matches) {
  for (const part of $("reference").children) part.open = false;
}

askWhenSaved("overview").then((reply) => {
  overview = reply;
  $("assignment").textContent = overview.assignment;
  document.title = `Marking ${overview.assignment}`;
  const asked = tabs().find((id) => `#${encodeURI(id)}` === location.hash);
  return openTab(asked ?? firstUnfinished());
});
