// Marking one question across the class: where the marker is, and what their actions do.

import { showAnswer, showHeading, showReference } from "./answer.js";
import { ask, saveMarks } from "./api.js";
import { $, firstDraft, isDraft, notify, onKeys, setDraft, typedPoints } from "./dom.js";
import { copied, full, toggled, zero } from "./mark.js";
import { showPanel } from "./panel.js";
import { showProgress } from "./progress.js";
import { showSuggestion } from "./suggestion.js";
import { showSummary } from "./summary.js";
import { halt, isHalted, isReady, move, save } from "./turns.js";

const RUBRIC_CHANGED = "Someone changed the rubric. Look it over: the number keys may have moved.";
const ANSWER_CHANGED = "This answer, or its mark, changed while you were away.";

let question; // its id, while its tab is open
let view; // as the server's `visit` sends it; it has no stop when there is nothing left to mark
let cameFrom; // the student who was shown last
let given = []; // the marks given on this page, oldest first
let rubricsSeen = new Map(); // the version of each question's rubric

export const openId = () => question;
export const shownStudent = () => view?.stop?.members[0].student;
export const isWaitingForOthers = () => view && !view.stop && view.progress.left > 0;
export const expectNewRubric = (id) => rubricsSeen.delete(id);

// These run within a turn.

export async function openQuestion(id, student) {
  requireNoDraft();
  question = view = cameFrom = undefined;
  $("marking").hidden = true;
  if (!id) return;
  showReference(await ask("question", { question: id }));
  question = id;
  await visit(student ? "here" : "unmarked", student);
}

/** Return the student in view, and a function that makes the page forget what happens next. */
export function remember() {
  const kept = [[...given], new Map(rubricsSeen)];
  return { student: shownStudent(), restore: () => ([given, rubricsSeen] = kept) };
}

export function discardDrafts() {
  for (const box of [$("points"), $("note")]) {
    setDraft(box, false);
    box.blur();
  }
  redraw();
}

export const reload = () => visit(shownStudent() ? "here" : "unmarked");

/** Reload the answer, and halt if it has changed, since the marker is not expecting that. */
export async function catchUp() {
  if (!shownStudent()) return reload();
  const now = await ask("visit", { question, to: "here", student: shownStudent() });
  const versions = new Set(now.stop.members.map((member) => member.version + member.student));
  const isSame = view.stop.members.every((member) => versions.has(member.version + member.student));
  if (isSame && now.rubric.version === view.rubric.version) return;
  await show(now);
  halt(ANSWER_CHANGED);
}

export async function visit(to, student = shownStudent()) {
  if (to !== "here" || student !== shownStudent()) requireNoDraft();
  await show(await ask("visit", { question, to, student }));
}

async function show(next) {
  const before = shownStudent();
  if (!next.stop) await showSummary(question, next, goTo);
  view = next;
  if (shownStudent() !== before) {
    cameFrom = before;
    scrollTo(0, 0);
  }
  $("marking").hidden = false;
  $("marking").classList.toggle("finished", !view.stop);
  if (view.stop) showAnswer(view.stop);
  showProgress(view.progress);
  redraw();
  const { version } = view.rubric;
  if ((rubricsSeen.get(question) ?? version) !== version) halt(RUBRIC_CHANGED);
  rubricsSeen.set(question, version);
}

export function redraw() {
  if (!view?.stop) return;
  $("same").disabled = !lastGiven();
  showHeading(view, { keep, setApart });
  showSuggestion(view, acceptSuggestion);
  showPanel(view, toggle);
}

/** `alter` returns the parts of the mark that change, or nothing. */
async function give(alter) {
  if (!view?.stop) return;
  const { rubric, stop } = view;
  const mark = alter(stop.members[0].mark, rubric);
  if (!mark) return;
  const { rows, progress } = await saveMarks(question, rubric, stop.members, mark);
  for (const member of stop.members) Object.assign(member, rows[member.student]);
  forgetGiven(question, shownStudent());
  if (stop.members[0].score !== null) given.push({ question, ...stop.members[0] });
  showProgress(progress);
  redraw();
}

function requireNoDraft() {
  if (firstDraft()) throw new Error("What you typed is not saved. Save it or discard it first.");
}

// These are the marker's actions.

const change = (alter) => save(() => give(alter));
const lastGiven = () =>
  given.findLast((each) => each.question === question && each.student !== shownStudent())?.mark;

export function forgetGiven(id, student) {
  given = given.filter((each) => each.question !== id || each.student !== student);
}

export const toggle = (at) =>
  change((mark, rubric) => rubric.items[at] && toggled(mark, rubric, rubric.items[at]));
export const giveFull = () => change(full);
export const giveZero = () => change(zero);
export const keep = () => change(({ again, items, points }) => again && { items, points });
export const repeatLast = () =>
  change((_, rubric) => lastGiven() && { ...copied(lastGiven(), rubric), add: lastGiven().note });

export function acceptSuggestion() {
  change((_, rubric) => !$("suggestion").hidden && copied(view.stop.suggestion.mark, rubric));
}

export const goTo = (student) => move(() => visit("here", student));
const setApart = () => move(() => visit("apart"));

export function step(to) {
  const isBack = () => !shownStudent() && to === "previous" && cameFrom;
  move(() => question && (isBack() ? visit("here", cameFrom) : visit(to)));
}

/** Go to the next unmarked answer, or call `moveOn` if the question is finished. */
export function next(moveOn) {
  move(async () => {
    const before = shownStudent();
    if (!question) return;
    if (!before && !view.progress.left) return moveOn();
    await visit("unmarked");
    if (before && shownStudent() === before) notify("This is the last unmarked answer.");
  });
}

export function startTyping(box) {
  if (!shownStudent() || (isHalted() ? firstDraft() : !isReady())) return;
  box.focus();
  if (box === $("points")) box.select();
}

/** Leaving the box saves it, and Esc discards what was typed. */
function bindBox(box, alter) {
  box.oninput = () => setDraft(box, true);
  box.onblur = () => {
    const text = box.value;
    if (!isDraft(box) || document.activeElement === box) return; // or only the window was left
    save(async () => {
      await give((mark) => alter(text, mark));
      setDraft(box, box.value !== text);
      redraw();
    });
  };
  function discard() {
    setDraft(box, false);
    box.blur();
    redraw();
  }
  onKeys(box, { Enter: () => box.blur(), Escape: discard });
}

bindBox($("note"), (note) => ({ note }));
bindBox($("points"), (text, { items }) => ({ items, points: typedPoints(text) }));
