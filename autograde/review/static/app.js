// The page as a whole: moving between its tabs, undoing, and what each key does.

import { ask, startRun } from "./api.js";
import { loadClass, selectHold, settleSelected, showClass } from "./class.js";
import { afterEachDialog, hideDialog, reloadDialog } from "./dialogs.js";
import { $, fill, names, notify, onKeys, openDialog } from "./dom.js";
import { bindKeys, showKeys } from "./keys.js";
import { openList } from "./list.js";
import * as marking from "./marking.js";
import { openNotebook } from "./notebook.js";
import { CLASS, currentTab, firstUnfinished, loadOverview } from "./progress.js";
import { selectTab, showProgress, tabIds } from "./progress.js";
import { editRubric } from "./rubric.js";
import { forgiveHaste, halt, isHalted, move, recoverWith, refresh } from "./turns.js";
import { whateverHappens } from "./turns.js";

const HEARTBEAT = 20_000; // ms

const isOnClass = () => currentTab() === CLASS;
const isMarking = () => Boolean(currentTab()) && !isOnClass();

async function openTab(id, student) {
  await marking.openQuestion(null);
  selectTab(id, (chosen) => move(() => openTab(chosen)));
  $("class").hidden = true;
  $("loading").hidden = false;
  await (id === CLASS ? loadClass() : marking.openQuestion(id, student));
  $("loading").hidden = true;
  $("class").hidden = id !== CLASS;
  refresh(stay);
}

function reloadTab() {
  if (!$("loading").hidden) return openTab(currentTab()); // it never opened
  return isOnClass() ? loadClass() : marking.reload();
}

/** Keep this page's answer from other markers, and learn of their progress. */
async function stay() {
  const place = { question: marking.openId() ?? null, student: marking.shownStudent() ?? null };
  const { others, progress } = await ask("stay", place);
  fill($("others"), others.length && `Also marking: ${others.join(", ")}`);
  showProgress(progress);
  if (marking.isWaitingForOthers() && !progress.left) await marking.reload();
}

async function catchUp() {
  if (openDialog()) return;
  await (isOnClass() ? loadClass() : marking.catchUp());
  await loadOverview();
}

async function undo() {
  const { said, question, student } = await ask("undo");
  if (student) marking.forgetGiven(question, student);
  else marking.expectNewRubric(question);
  if (openDialog()) await reloadDialog();
  else if (question !== currentTab() && tabIds().includes(question))
    await openTab(question, student);
  else if (question === currentTab() && student) await marking.visit("here", student);
  else await reloadTab();
  notify(said);
}

/** Returns a function that takes back all that keys do from now on, and finds a box for them. */
function remember() {
  if (isHalted()) return null;
  const shown = names.shown;
  const before = whateverHappens(() => {
    startRun();
    return { tab: currentTab(), dialog: openDialog(), place: marking.remember() };
  });

  async function takeBack() {
    const { tab, dialog, place } = await before;
    forgiveHaste();
    marking.discardDrafts();
    if (openDialog() !== dialog) hideDialog();
    if (names.shown !== shown) toggleNames();
    await ask("take-back");
    place.restore();
    if (tab !== currentTab()) await openTab(tab, place.student);
    else if (place.student) await marking.visit("here", place.student);
    else await reloadTab();
    await reloadDialog();
    await loadOverview();
    const box = dialog ? dialog.querySelector(".chooser textarea") : place.student && $("note");
    const then = box ? "the words are in the comment" : "keys do nothing until you pause";
    notify(`That looks like typing. What those keys did is taken back, and ${then}.`);
    return box;
  }
  const fail = (error) => halt(`That looked like typing, so check your marks. ${error.message}`);
  return () => whateverHappens(takeBack, ["save"]).catch(fail);
}

/** Open a student's notebook at the answer whose reference is in the text. */
async function openReference(text) {
  const { student, question, section } = await ask("reference", { text, section: "" });
  $("reference-box").value = "";
  if (![section, ""].includes($("section").value)) {
    $("section").value = "";
    await changeSection();
  }
  await openNotebook(student, question);
}

async function changeSection() {
  $("section").blur();
  await loadOverview();
  await openTab(currentTab());
}

function toggleNames() {
  $("names").ariaPressed = names.shown = !names.shown;
  marking.redraw();
  showClass();
  if (isMarking() && !marking.shownStudent()) refresh(marking.catchUp);
}

function afterRubricEdit() {
  marking.expectNewRubric(currentTab());
  return marking.reload();
}

async function moveOn() {
  await loadOverview();
  await openTab(firstUnfinished());
}

const nextTab = () => openTab(tabIds()[(tabIds().indexOf(currentTab()) + 1) % tabIds().length]);
const openShown = () =>
  marking.shownStudent() && openNotebook(marking.shownStudent(), currentTab());
const whileMarking = (work) => () => move(() => marking.openId() && work());

/** A command's label is its first key, unless `more` gives another. */
const command = (keys, does, run, more = {}) => ({
  keys,
  label: keys[0].toUpperCase(),
  does,
  run,
  ...more,
});
const DIGITS = [..."123456789"];

const commands = [
  ...[
    command(DIGITS, "Tick or untick a rubric item", (key) => marking.toggle(key - 1), {
      label: "1 to 9",
    }),
    command(["f"], "Give full marks", marking.giveFull, { button: "full" }),
    command(["0"], "Give zero", marking.giveZero, { button: "zero" }),
    command(["a"], "Accept the suggested mark", marking.acceptSuggestion),
    command(["s"], "Give the same mark as last time, and add its comment", marking.repeatLast, {
      button: "same",
    }),
    command(["k"], "Keep the mark that earlier work was given", marking.keep),
    command(["p"], "Type the points", () => marking.startTyping($("points"))),
    command(
      ["c"],
      "Write a comment. Enter saves it, Esc discards it, and Shift+Enter starts a line",
      () => marking.startTyping($("note")),
      { whileHalted: true },
    ),
    command(
      ["enter", " "],
      "Go to the next unmarked answer (Space does too)",
      () => marking.next(moveOn),
      { label: "Enter", button: "next" },
    ),
    command(
      ["arrowleft"],
      "Go to the previous answer, marked or not",
      () => marking.step("previous"),
      { label: "←", button: "previous" },
    ),
    command(
      ["arrowright"],
      "Go to the following answer, marked or not",
      () => marking.step("following"),
      { label: "→", button: "following" },
    ),
    command(
      ["l"],
      "List the answers, to search them and mark several at once",
      whileMarking(() => openList(currentTab(), marking.visit)),
      { button: "open-list" },
    ),
    command(
      ["r"],
      "Edit the rubric",
      whileMarking(() => editRubric(currentTab(), afterRubricEdit)),
      { button: "edit-rubric", when: () => isMarking() && !$("edit-rubric").hidden },
    ),
    command(["o"], "Open the whole notebook", whileMarking(openShown), { button: "open-notebook" }),
  ].map((each) => ({ when: isMarking, ...each })),
  command(
    ["arrowdown", "arrowup"],
    "In the class list, choose a hold",
    (key) => selectHold(key === "arrowup" ? -1 : 1),
    { label: "↓ ↑", when: isOnClass, repeats: true },
  ),
  command(DIGITS, "Settle the chosen hold", (key) => settleSelected(key - 1), {
    label: "1 to 3",
    when: isOnClass,
  }),
  command(["u"], "Undo your last change (Ctrl+Z does too)", () => move(undo), {
    button: "undo",
    inDialogs: true,
    when: () => !$("rubric").open,
  }),
  command(["q"], "Go to the next question, then to the class list", () => move(nextTab)),
  command(["n"], "Show or hide names", toggleNames, { button: "names" }),
  command(["?"], "Show these keys", () => move(() => showKeys(commands)), { button: "show-keys" }),
];
bindKeys(commands, remember);

recoverWith(() => Promise.all([reloadDialog(), reloadTab()]));
afterEachDialog(async () => {
  await reloadTab();
  refresh(loadOverview);
});

$("marker").value = localStorage.marker ?? "";
$("marker").onchange = () => {
  localStorage.marker = $("marker").value;
  refresh(stay);
};
onKeys($("marker"), { Enter: () => $("marker").blur() });
onKeys($("reference-box"), { Enter: () => move(() => openReference($("reference-box").value)) });
$("section").onchange = () => move(changeSection);
setInterval(() => refresh(stay), HEARTBEAT);
addEventListener("focus", () => refresh(catchUp));
addEventListener("pagehide", () => ask("leave", {}, { keepalive: true }).catch(() => {}));
if (matchMedia("(width < 760px)").matches) {
  for (const part of $("reference").children) part.open = false;
}

move(async () => {
  await loadOverview();
  await openTab(tabIds().find((id) => `#${encodeURI(id)}` === location.hash) ?? firstUnfinished());
});
