// Everyone's standing, with the submissions that need a person first.

import { askWhenSaved } from "./api.js";
import { $, button, caution, count, el, fill, muted, names, tag } from "./dom.js";
import { openNotebook } from "./notebook.js";

const MOST_ROWS = 300;
const TONES = { graded: "good", "needs a person": "bad", "not graded yet": "part" };

let view;
let sought = "";

export async function loadClass() {
  view = await askWhenSaved("class");
  showClass();
}

export function showClass() {
  if (!view) return;
  const { students } = view;
  const rows = el("tbody");
  const more = muted();
  const search = el("input", {
    type: "search",
    value: sought,
    placeholder: "Find a student or a status",
  });
  search.ariaLabel = search.placeholder;
  search.oninput = () => {
    sought = search.value;
    const has = (s) => `${s.student} ${s.name} ${s.alias} ${s.status}`.toLowerCase();
    const found = students.filter((s) => has(s).includes(sought.trim().toLowerCase()));
    if (!names.shown) found.sort((a, b) => a.alias.localeCompare(b.alias));
    fill(rows, found.slice(0, MOST_ROWS).map(row));
    fill(more, found.length > MOST_ROWS && `Search to find the other ${found.length - MOST_ROWS}.`);
  };
  search.oninput();

  const statuses = [...Map.groupBy(students, (student) => student.status)];
  const troubled = students.filter((student) => student.reason);
  const headings = ["Student", "Status", `Out of ${view.out_of}`];
  fill(
    $("class"),
    el("h2", {}, count(students.length, "student")),
    el(
      "p",
      {},
      statuses.map(([status, those]) => [tag(`${status}: ${those.length}`, TONES[status]), " "]),
    ),
    statuses.some(([status]) => status === "not graded yet") &&
      caution("Some work is new or has changed. Run rsq grade."),
    troubled.length && [
      el("h3", {}, "Needs a person"),
      el(
        "ul",
        { id: "troubled" },
        troubled.map((s) => el("li", {}, opener(s, s.student), el("span", {}, s.reason))),
      ),
    ],
    el("h3", {}, "Everyone"),
    search,
    el(
      "table",
      {},
      el(
        "thead",
        {},
        el(
          "tr",
          {},
          headings.map((text) => el("th", {}, text)),
        ),
      ),
      rows,
    ),
    more,
  );
}

const opener = ({ student }, label) => button(label, () => openNotebook(student), "link");

function row(person) {
  const label = [names.of(person), names.shown && person.name].filter(Boolean).join(" · ");
  const late = person.penalty ? ` after ${Number(person.penalty.toFixed(2))} off for lateness` : "";
  return el(
    "tr",
    {},
    el("td", {}, person.status === "not handed in" ? label : opener(person, label)),
    el("td", {}, tag(person.status, TONES[person.status])),
    el("td", {}, person.score === null ? "–" : `${person.score}${late}`),
  );
}
