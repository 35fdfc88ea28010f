// Marking one question across the class: where the marker is, and what their actions do.

import { showAnswer, showCautions, showFinished, showReference } from "./answer.js";
import { $, count, notify, typedNumber } from "./dom.js";
import { full, sameMark, score, toggled, zero } from "./mark.js";
import { showPanel } from "./panel.js";
import { Pile } from "./pile.js";
import { editRubric } from "./rubric.js";

let pile;
let stop; // undefined once there is nothing left to mark
let before; // the stop that the marker came from
let loads = 0;
const histories = new Map(); // by question, for undo

export const listeners = { progress() {}, moveOn() {} };

export async function openQuestion(id) {
  pile = stop = before = undefined;
  $("marking").hidden = true;
  if (id && (await load(id))) {
    showReference(pile);
    $("marking").hidden = false;
    goTo(pile.nextUnmarked());
  } else if (!id) loads += 1;
}

/** Catch up with other markers and the grader, staying with this student. */
export async function refresh(student) {
  if (!pile || !(await load(pile.id))) return;
  const here = student ?? stop?.members[0].student;
  goTo(pile.stopOf(here) ?? pile.nextUnmarked(), before);
}

/** False if the marker has asked for something else meanwhile. */
async function load(id) {
  const mine = (loads += 1);
  const loaded = await Pile.load(id);
  if (mine === loads) pile = loaded;
  return mine === loads;
}

async function goTo(next, from = stop ?? before) {
  const isNew = next?.members[0].student !== stop?.members[0].student;
  if (isNew) {
    document.activeElement.blur();
    scrollTo(0, 0);
  }
  [before, stop] = [from, next];
  $("marking").classList.toggle("finished", !stop);
  $("finished").hidden = Boolean(stop);
  redraw();
  if (!stop) return showFinished(pile, listeners.moveOn);
  if (isNew) $("work").classList.add("waiting");
  const view = await pile.view(next);
  if (stop !== next) return;
  showAnswer(stop, view, setApart);
  $("work").classList.remove("waiting");
  const neighbour = pile.stops[pile.stops.indexOf(stop) + 1];
  for (const likely of [pile.nextUnmarked(stop), neighbour]) {
    if (likely) pile.view(likely).catch(() => {}); // reported if the marker gets there
  }
}

export function redraw() {
  if (!pile) return;
  const [total, left] = [pile.members.size, pile.left];
  Object.assign($("progress"), { max: total || 1, value: total - left });
  $("left").textContent =
    `${(total - left).toLocaleString("en")} of ${count(total, "answer")} marked`;
  $("undo").disabled = !history().length;
  $("same").disabled = !lastMark();
  listeners.progress(pile.id, left);
  if (!stop) return;
  showPanel(pile, stop.members[0], toggle);
  showCautions(pile, stop, before, keep);
}

function history() {
  if (!histories.has(pile.id)) histories.set(pile.id, []);
  return histories.get(pile.id);
}

/** Typing in one box is one step of the history, however many keys it took. */
function change(alter, box) {
  if (!stop) return;
  const { members } = stop;
  const was = members[0].mark;
  const now = { ...alter(was, pile.rubric), again: false };
  if (sameMark(was, now)) return;
  const students = members.map((member) => member.student);
  const last = history().at(-1);
  if (box && last?.box === box && last.now === was) last.now = now;
  else history().push({ students, was, now, box });
  save(members, now);
}

async function save(members, mark) {
  const saving = pile.save(members, mark);
  const { id } = pile;
  redraw();
  try {
    await saving;
    redraw();
  } catch (error) {
    const typed = mark.note && mark.note !== members[0].mark.note;
    const comment = typed ? ` Your comment was: ${mark.note}` : "";
    notify(`Not saved. ${error.message}${comment}`, { problem: true });
    histories.set(
      id,
      histories.get(id).filter((step) => !step.students?.includes(members[0].student)),
    );
    if (pile?.id !== id) return;
    document.activeElement.blur();
    redraw();
    await refresh(members[0].student).catch(() => {}); // the notice already has the cause
  }
}

export function toggle(at) {
  const item = pile.rubric.items[at];
  if (item) change((mark, rubric) => toggled(mark, rubric, item));
}

export const giveFull = () => change(full);
export const giveZero = () => change(zero);
export const keep = () => change((mark) => mark);
export const typeNote = (note) => change((mark) => ({ ...mark, note }), "note");

export function typePoints(text) {
  const points = typedNumber(text);
  const { out_of } = pile.rubric;
  if (points === null || (points >= 0 && points <= out_of)) change((mark) => ({ ...mark, points }));
  else notify(`Not saved. Give from 0 to ${out_of} points.`, { problem: true });
}

function lastMark() {
  const here = stop?.members[0].student;
  const isOther = (step) => step.now && !step.students.includes(here);
  return history().findLast((step) => isOther(step) && score(step.now, pile.rubric) !== null)?.now;
}

export function repeatLast() {
  if (lastMark()) change(lastMark);
}

export async function undo() {
  const step = history().pop();
  if (!step) return notify("There is nothing to undo.");
  if (step.rubric) {
    return saveRubric(step.version, step.rubric, "Undone.");
  }
  const members = step.students.map((student) => pile.members.get(student));
  if (members.every((member) => member && sameMark(member.mark, step.now))) {
    save(members, step.was);
    pile.regroup();
  } else notify("Not undone: that mark has been changed since.", { problem: true });
  await goTo(pile.stopOf(step.students[0]) ?? stop);
}

export function openRubric() {
  const seen = pile.rubric;
  editRubric(seen, async (items) => {
    const version = await saveRubric(seen.version, items, "Rubric saved.");
    history().push({ rubric: seen.items, version });
    redraw();
  });
}

async function saveRubric(seen, items, done) {
  try {
    const { changed, kept, version } = await pile.saveRubric(seen, items);
    const others = kept ? ` Edits made in formgrader were kept on ${count(kept, "answer")}.` : "";
    notify(`${done} ${count(changed, "answer")} updated.${others}`);
    return version;
  } finally {
    await refresh();
  }
}

function setApart(students) {
  const staying = stop.members.find((member) => !students.includes(member.student));
  pile.setApart(students);
  notify(`${count(students.length, "answer")} will come up alone.`);
  return goTo(pile.stopOf((staying ?? stop.members[0]).student), before);
}

export function next() {
  if (!stop) return listeners.moveOn();
  const found = pile.nextUnmarked(stop);
  return found === stop ? notify("This is the last unmarked answer.") : goTo(found);
}

export function step(by) {
  const at = stop ? pile.stops.indexOf(stop) + by : by < 0 ? pile.stops.length - 1 : 0;
  // From the summary, back is where the marker came from.
  const back = !stop && by < 0 && pile.stopOf(before?.members[0].student);
  const found = back || pile.stops[at];
  if (found) return goTo(found);
}

export const isOpen = () => Boolean(pile);

export async function shownStudent() {
  return stop && (await pile.view(stop)).students[0];
}
