// Editing a question's rubric.

import { ask } from "./api.js";
import { closeButton, hideDialog, showDialog } from "./dialogs.js";
import { $, button, caption, caution, checkbox, count, el, fill, muted, notify } from "./dom.js";
import { onKeys, signed, typedPoints } from "./dom.js";
import { mismatch } from "./mark.js";
import { save } from "./turns.js";

export async function editRubric(question, afterSaving) {
  let rubric = await ask("rubric", { question });
  const list = el("div", { className: "rubric-rows" });
  const [warnings, storedNow] = [el("div"), el("div")];
  const typed = () => [...list.children].map((row) => row.typed());

  function addRow({ id, points, text, ...kinds }) {
    const wording = el("textarea", { value: text, rows: 2, ariaLabel: "Wording" });
    const worth = el("input", { value: points, inputMode: "decimal", ariaLabel: "Item's points" });
    const alternative = checkbox("Alternative", { checked: kinds.alternative });
    const hidden = checkbox("Private", { checked: kinds.private });
    const up = button("↑", () => (row.previousSibling?.before(row), up.focus()), "quiet");
    up.ariaLabel = "Move up";
    const remove = button("Remove", () => (row.remove(), warn()), "quiet");
    const used = rubric.used[id] && muted(`On ${count(rubric.used[id], "answer")}`);
    const options = el(
      "div",
      { className: "row" },
      alternative,
      hidden,
      used,
      el("span", {}, up, remove),
    );
    const row = el("div", {}, wording, worth, options);
    row.typed = () => ({
      id,
      points: worth.value,
      text: wording.value,
      alternative: alternative.firstChild.checked,
      private: hidden.firstChild.checked,
    });
    onKeys(wording, { Enter: () => form.requestSubmit() });
    list.append(row);
    return wording;
  }

  function items() {
    // A row that was added and left empty is no item.
    const isUsed = (item) => item.text.trim() || rubric.items.some(({ id }) => id === item.id);
    return typed().filter(isUsed).map(parsed);
  }

  function warn() {
    const isRemoved = ({ id }) => rubric.used[id] && !typed().some((item) => item.id === id);
    const removed = ({ id, text }) =>
      `Saving takes “${text}” from ${count(rubric.used[id], "answer")}.`;
    const said = rubric.items.filter(isRemoved).map(removed);
    try {
      said.push(mismatch({ ...rubric, items: items() }));
    } catch {
      // A number is half typed.
    }
    fill(
      warnings,
      said.filter(Boolean).map((text) => caution(text)),
    );
  }

  function onsubmit(event) {
    event.preventDefault();
    const store = async () => {
      if (!form.isConnected) return;
      const saved = await ask("save-rubric", { question, rubric: rubric.version, items: items() });
      hideDialog();
      await afterSaving();
      notify(outcome(saved));
    };
    save(store, { moves: true });
  }

  /** The marker's edits are kept, on top of whatever someone else has saved meanwhile. */
  async function reload() {
    const [before, now] = [rubric, await ask("rubric", { question })];
    if (now.version === before.version) return;
    const rows = merged(before.items, typed(), now.items);
    rubric = now;
    fill(list);
    rows.forEach(addRow);
    const line = ({ text, points }) => el("li", {}, `${text} (${signed(points)})`);
    fill(
      storedNow,
      caption("The rubric as it is saved now"),
      el("ul", {}, now.items.map(line)),
      caption("With your edits, which are not saved yet"),
    );
    warn();
    list.querySelector("textarea")?.focus();
  }

  const addItem = () => addRow({ id: crypto.randomUUID(), points: "", text: "" }).focus();
  const form = el(
    "form",
    { onsubmit, oninput: warn },
    el("h2", {}, "Rubric"),
    muted(
      `Ticked items add up to a mark from 0 to ${rubric.out_of}, and a change here reaches every `,
      "answer that has the item. The student reads what they earned and missed, except private ",
      "items. An answer can have only one of the alternatives.",
    ),
    storedNow,
    list,
    warnings,
    el(
      "div",
      { className: "row" },
      button("Add an item", addItem, "apart"),
      closeButton("Cancel"),
      el("button", { className: "primary" }, "Save rubric"),
    ),
  );
  rubric.items.forEach(addRow);
  warn();
  showDialog($("rubric"), form, reload);
  // With the caret in a box, the rest of a word that starts with R would reword an item.
  getSelection().removeAllRanges();
  $("rubric").focus();
}

function parsed(item) {
  const points = typedPoints(item.points);
  if (points === null) throw new Error(`Give “${item.text}” its points, even if they are 0.`);
  return { ...item, points };
}

function merged(before, mine, theirs) {
  const find = (items, { id }) => items.find((item) => item.id === id);
  const kept = mine.flatMap((item) => {
    const [old, other] = [find(before, item), find(theirs, item)];
    const edits = Object.entries(item).filter(([name, value]) => `${value}` !== `${old?.[name]}`);
    if (other) return { ...other, ...Object.fromEntries(edits) };
    return edits.length ? item : [];
  });
  return [...kept, ...theirs.filter((item) => !find(before, item))];
}

function outcome({ changed, typed, from_formgrader }) {
  return [
    `Rubric saved. ${count(changed, "mark")} changed.`,
    typed && `Full marks, zeros and typed points stay, on ${count(typed, "answer")}.`,
    from_formgrader && `Edits from formgrader stay, on ${count(from_formgrader, "answer")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
