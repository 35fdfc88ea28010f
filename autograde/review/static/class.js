// Everyone's standing, with the holds first.

import { ask } from "./api.js";
import { $, button, caution, count, el, fill, muted, names, openDialog, tag } from "./dom.js";
import { changeHolds, holdWords, isWorking, remediesOf, remedyButtons } from "./holds.js";
import { WHILE_GRADING } from "./holds.js";
import { openNotebook } from "./notebook.js";
import { CLASS, currentTab, showHeldCount } from "./progress.js";
import { isReady, move, refresh } from "./turns.js";

const MOST_ROWS = 300;
const TONES = { graded: "good", "needs a person": "bad", "not graded yet": "part" };

let view;
let choices = []; // each hold, and each set of holds with one reason
let selected; // the key of the choice that the number keys settle
let nextLook;

export async function loadClass() {
  view = await ask("class");
  choices = view.holds.flatMap((alike) => [
    ...(alike.length > 1 ? [choice(alike)] : []),
    ...alike.map((hold) => choice([hold])),
  ]);
  showHeldCount(new Set(view.holds.flat().map((hold) => hold.student)).size);
  showClass();
  clearTimeout(nextLook);
  if (view.regrading.length || isWorking(view)) nextLook = setTimeout(lookAgain, WHILE_GRADING);
}

function lookAgain() {
  nextLook = setTimeout(lookAgain, WHILE_GRADING);
  if (currentTab() !== CLASS) clearTimeout(nextLook);
  else if (!openDialog()) refresh(loadClass);
}

function choice(holds) {
  const key = holds.map((hold) => hold.version + hold.student).join();
  return { holds, key, remedies: remediesOf(holds, () => afterSettling(key)) };
}

/** The keys go on to the next hold with the same reason, and never to one that is new to them. */
async function afterSettling(key) {
  const next = choices[choices.findIndex((each) => each.key === key) + 1];
  const isAlike = next && view.holds.some((alike) => alike.indexOf(next.holds[0]) > 0);
  selected = selected === key && isAlike ? next.key : undefined;
  await loadClass();
}

export function selectHold(by) {
  if (!choices.length) return;
  const at = choices.findIndex((each) => each.key === selected);
  selected = choices[Math.min(Math.max(at + by, 0), choices.length - 1)].key;
  showHolds();
  $("holds").querySelector("[aria-current=true]").scrollIntoView({ block: "center" });
}

export function settleSelected(at) {
  if (isReady()) choices.find((each) => each.key === selected)?.remedies[at]?.run();
}

export function showClass() {
  if (!view) return;
  const { students, regrading, failures, ungraded, decisions } = view;
  const statuses = [...Map.groupBy(students, (student) => student.status)];
  fill(
    $("standing"),
    el("h2", {}, count(students.length, "student")),
    el(
      "p",
      {},
      statuses.map(([status, those]) => [tag(`${status}: ${those.length}`, TONES[status]), " "]),
    ),
    regrading.length && caution(`Grading again: ${regrading.join(", ")}…`),
    failures.map((failure) => caution(failure)),
    ungraded > failures.length && caution("Some work is new or has changed. Run rsq grade."),
  );
  showHolds();
  fill(
    $("decisions"),
    decisions.length && [el("h3", {}, "Settled"), el("ul", {}, decisions.map(decision))],
  );
  $("total").textContent = `Out of ${view.out_of}`;
  $("class").classList.toggle("has-sections", students.some(({ section }) => section));
  showStudents();
}

function showHolds() {
  const item = ({ holds, key, remedies }) =>
    el(
      "li",
      { ariaCurrent: key === selected, className: holds.length > 1 ? "everyone" : "" },
      holds.length > 1 ? el("b", {}, `All ${holds.length} below`) : opener(holds[0]),
      holds.length > 1 ? el("span", {}, holds[0].reason) : about(holds[0]),
      remedyButtons(remedies, key === selected),
    );
  fill(
    $("holds"),
    choices.length && [
      el("h3", {}, "Needs a person"),
      muted("Click a way to settle each, or choose one with ↓ and ↑ and press its number."),
      el("ul", {}, choices.map(item)),
    ],
  );
}

const about = (hold) => holdWords(hold, (cell) => move(() => openNotebook(hold.student, cell)));

function decision(made) {
  const { student, version, label } = made;
  const run = () => changeHolds("reopen", { student, version }, loadClass);
  const remedies = remedyButtons([{ label, run }]);
  return el("li", {}, opener({ student }), about(made), remedies);
}

function showStudents() {
  const sought = $("find-student").value.trim().toLowerCase();
  const has = (s) =>
    [s.student, s.name, s.alias, s.section, s.status].join(" ").toLowerCase().includes(sought);
  const found = view.students.filter(has);
  if (!names.shown) found.sort((a, b) => a.alias.localeCompare(b.alias));
  fill($("students"), found.slice(0, MOST_ROWS).map(row));
  const others = found.length - MOST_ROWS;
  fill($("more-students"), others > 0 && `Search to find the other ${others}.`);
}

const opener = ({ student }, label = student) =>
  button(label, () => move(() => openNotebook(student)), "link");

function row(person) {
  const label = [names.of(person), names.shown && person.name].filter(Boolean).join(" · ");
  const late = person.penalty ? ` after ${Number(person.penalty.toFixed(2))} off for lateness` : "";
  return el(
    "tr",
    {},
    el("td", {}, person.status === "not handed in" ? label : opener(person, label)),
    el("td", { className: "section" }, person.section),
    el("td", {}, tag(person.status, TONES[person.status])),
    el("td", {}, person.score === null ? "–" : `${person.score}${late}`),
  );
}

$("find-student").oninput = showStudents;
