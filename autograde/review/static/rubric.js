// Editing a question's rubric.

import { $, button, el, fill, muted, onEnter, typedNumber } from "./dom.js";

export function editRubric(rubric, save) {
  const dialog = $("rubric");
  const list = el("div", { className: "rubric-rows" });
  const problem = el("p", { className: "error", role: "alert" });

  function addRow({ id, points, text }) {
    const wording = el("textarea", { value: text, rows: 2, ariaLabel: "Wording" });
    const worth = el("input", { value: points, inputMode: "decimal", ariaLabel: "Item's points" });
    const up = button("↑", () => row.previousSibling?.before(row), "quiet");
    up.ariaLabel = "Move up";
    const row = el(
      "div",
      {},
      wording,
      worth,
      up,
      button("Remove", () => row.remove(), "quiet"),
    );
    row.item = () => ({ id, points: typedNumber(worth.value), text: wording.value });
    onEnter(wording, () => form.requestSubmit());
    list.append(row);
    return wording;
  }

  async function onsubmit(event) {
    event.preventDefault();
    // A row that was added and left empty is no item.
    const isUsed = (item) => item.text.trim() || rubric.items.some(({ id }) => id === item.id);
    const items = [...list.children].map((row) => row.item()).filter(isUsed);
    try {
      if (!items.every((item) => Number.isFinite(item.points))) {
        throw new Error("Give each item's points as a number, such as 0.5 or -1.");
      }
      await save(items);
      dialog.close();
    } catch (error) {
      problem.textContent = `Not saved. ${error.message}`;
    }
  }

  const addItem = () => addRow({ id: crypto.randomUUID(), points: 0, text: "" }).focus();
  const form = el(
    "form",
    { onsubmit },
    el("h2", {}, "Rubric"),
    muted(
      `Ticked items add up to a mark from 0 to ${rubric.out_of}, and the student reads their `,
      "wording. A change here reaches every answer that has the item.",
    ),
    list,
    problem,
    el(
      "div",
      { className: "row" },
      button("Add an item", addItem, "apart"),
      button("Cancel", () => dialog.close()),
      el("button", { className: "primary" }, "Save rubric"),
    ),
  );
  rubric.items.forEach(addRow);
  fill(dialog, form).showModal();
}
