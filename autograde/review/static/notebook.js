// One student's whole submission, where any mark can be given or overridden.

import { ask } from "./api.js";
import { closeButton, showDialog } from "./dialogs.js";
import { $, el, fill, muted, names, rendered } from "./dom.js";
import { holdWords, isWorking, remediesOf, remedyButtons, WHILE_GRADING } from "./holds.js";
import { markForm } from "./mark-form.js";
import { refresh } from "./turns.js";

/** Open the notebook at `question`, which may be the id of any of the instructor's cells. */
export async function openNotebook(student, question) {
  let view = await ask("student", { student });
  const [holds, work] = [el("div"), el("div")];
  const forms = new Map(Object.keys(view.marks).map((id) => [id, markForm(id, reloadHolds)]));
  const cells = new Map();
  let nextLook;

  function showHolds(now) {
    const held = (hold) =>
      el(
        "div",
        { className: "caution" },
        holdWords(hold, goTo),
        remedyButtons(remediesOf([hold], reload)),
      );
    fill(holds, now.holds.flat().map(held), now.notes.length && muted(now.notes.join(" ")));
    clearTimeout(nextLook);
    const lookAgain = () => holds.isConnected && refresh(reloadHolds);
    if (isWorking(now)) nextLook = setTimeout(lookAgain, WHILE_GRADING);
  }

  function goTo(id) {
    const wanted = forms.get(id) ?? cells.get(id);
    work.querySelector(".sought")?.classList.remove("sought");
    wanted?.classList.add("sought");
    wanted?.scrollIntoView({ block: "center" });
  }

  function show() {
    const { activeElement } = document;
    const unplaced = new Map(forms);
    const cell = ({ html, question: id, is_answer, slip }) => {
      const form = unplaced.get(id);
      unplaced.delete(id);
      const named = slip && muted(`Slip: ${slip}`);
      cells.set(id, rendered(html, is_answer ? "cell theirs" : "cell"));
      return [cells.get(id), named, form];
    };
    const file = (each) => [el("h3", { className: "file" }, each.name), each.cells.map(cell)];
    const files = el("div", {}, view.files.map(file));
    fill(work, files, unplaced.size && el("div", {}, [...unplaced.values()]));
    work.className = unplaced.size ? "columns" : "";
    for (const [id, form] of forms) form.show(view.marks[id]);
    showHolds(view);
    if ($("notebook").open) {
      (activeElement.isConnected ? activeElement : $("notebook")).focus({ preventScroll: true });
    }
  }

  async function reload() {
    view = await ask("student", { student });
    show();
  }

  /** Show the holds again, since a mark may have settled one. */
  async function reloadHolds() {
    if (view.holds.length) showHolds(await ask("student", { student }));
  }

  show();
  const whose = el("h2", {}, view.holds.length ? student : names.of(view));
  const top = el("div", { className: "row top" }, whose, closeButton());
  showDialog($("notebook"), [top, holds, work], reload);
  $("notebook").focus(); // so that Space and the arrow keys scroll it
  $("notebook").scrollTop = 0;
  if (question) goTo(question);
  else if (!view.holds.length) work.querySelector(".mark.open")?.scrollIntoView({ block: "center" });
}
