// One student's whole submission, where any mark can be given or overridden.

import { ask, askWhenSaved, inTurn } from "./api.js";
import {
  $,
  button,
  caution,
  el,
  fill,
  kbd,
  muted,
  names,
  notify,
  onEnter,
  rendered,
  tag,
  typedNumber,
} from "./dom.js";
import { score } from "./mark.js";

export async function openNotebook(student, question) {
  const view = await askWhenSaved("student", { student });
  const forms = new Map(Object.entries(view.marks).map(([id, e]) => [id, markForm(id, e)]));
  const placed = new Set();
  const cell = ({ html, question: id, is_answer, slip }) => {
    const form = !placed.has(id) && forms.get(id);
    placed.add(id);
    const named = slip && muted(`Slip: ${slip}`);
    return [rendered(html, is_answer ? "cell theirs" : "cell"), named, form];
  };
  const files = view.files.map(({ name, cells }) => [
    el("h3", { className: "file" }, name),
    cells.map(cell),
  ]);
  const unplaced = [...forms].filter(([id]) => !placed.has(id)).map(([, form]) => form);
  const zeroTheRest = () => unplaced.forEach((form) => form.zeroIfUnmarked());
  const dialog = $("notebook");
  fill(
    dialog,
    el(
      "div",
      { className: "row top" },
      el("h2", {}, view.problem ? student : names.of(view)),
      button(["Close ", kbd("Esc")], () => dialog.close()),
    ),
    view.problem &&
      caution(
        `${view.problem} Then run rsq grade. Or mark every question here, and it counts as graded.`,
      ),
    view.doubts.length && caution(view.doubts.join(" ")),
    view.repairs.length && muted(`Repaired: ${view.repairs.join(" ")}`),
    el(
      "div",
      { className: unplaced.length ? "side-by-side" : "" },
      el("div", {}, files),
      unplaced.length && el("div", {}, unplaced, button("Give 0 to the unmarked", zeroTheRest)),
    ),
  ).showModal();
  dialog.focus(); // so that Space and the arrow keys scroll it
  const wanted = forms.get(question) ?? dialog.querySelector(".mark.open");
  if (wanted && !view.problem) wanted.scrollIntoView({ block: "center" });
  else dialog.scrollTop = 0;
}

function markForm(question, entry) {
  const { rubric, is_test, title } = entry;
  const points = el("input", { inputMode: "decimal", ariaLabel: `Points for ${title}` });
  const note = el("textarea", {
    rows: 1,
    ariaLabel: `${is_test ? "Reason" : "Comment"} for ${title}`,
  });
  const state = el("span", { className: "apart" });
  const ticked = muted();
  const problem = el("p", { className: "error", role: "alert" });
  const clear = button(
    "",
    () => save({ items: [], points: null, note: is_test ? "" : note.value }),
    "quiet",
  );
  let isEdited = false;

  function refuse(reason) {
    fill(problem, `Not saved. ${reason}`);
    if (!$("notebook").open) notify(`${title} was not saved. ${reason}`, { problem: true });
  }

  function show() {
    const { mark, auto, extra } = entry;
    const byHand = score(mark, rubric);
    const overrides = is_test && auto !== null;
    points.value = byHand ?? auto ?? "";
    note.value = mark.note;
    note.placeholder = overrides ? "To change the mark, give the student a reason" : "Comment";
    const items = rubric.items.filter((item) => mark.items.includes(item.id));
    fill(ticked, items.map((item) => item.text).join(" · "), extra && ` Extra credit: ${extra}.`);
    let [text, tone] = [overrides ? `Overridden: the test gave ${auto}` : "Marked", "good"];
    if (byHand === null) [text, tone] = auto === null ? ["Unmarked", "part"] : ["Automatic", ""];
    if (mark.again) [text, tone] = ["The work has changed: save to confirm", "part"];
    fill(state, tag(text, tone));
    form.classList.toggle("open", tone === "part");
    clear.hidden = byHand === null;
    clear.textContent = overrides ? "Use the test's mark" : "Unmark";
  }

  async function save(mark) {
    const { student } = entry;
    isEdited = false;
    try {
      await inTurn(async () => {
        const marks = [{ student, version: entry.version, mark: { ...mark, again: false } }];
        const saved = await ask("save-marks", { question, rubric: rubric.version, marks });
        Object.assign(entry, saved[student]);
      });
      problem.textContent = "";
      if (!isEdited) show();
    } catch (error) {
      refuse(error.message);
    }
  }

  function onsubmit(event) {
    event.preventDefault();
    const typed = typedNumber(points.value);
    if (Number.isNaN(typed)) return refuse(`Give from 0 to ${rubric.out_of} points.`);
    const { mark } = entry;
    const isUnchanged = typed === score(mark, rubric);
    return save({ ...mark, points: isUnchanged ? mark.points : typed, note: note.value });
  }

  function oninput() {
    isEdited = true;
    fill(state, tag("Not saved yet", "bad"));
  }

  const form = el(
    "form",
    { className: "mark", onsubmit, oninput, ariaLabel: title },
    el("div", { className: "row" }, el("b", {}, title), state, clear),
    el("div", { className: "row" }, points, `/ ${rubric.out_of}`, note, el("button", {}, "Save")),
    ticked,
    problem,
  );
  onEnter(note, () => form.requestSubmit());
  form.addEventListener("focusout", (event) => {
    if (isEdited && !form.contains(event.relatedTarget)) form.requestSubmit();
  });
  form.zeroIfUnmarked = () => points.value || save({ items: [], points: 0, note: note.value });
  show();
  return form;
}
