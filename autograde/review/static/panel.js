// The mark of the answer in view, and the rubric to tick.

import { $, el, fill, kbd } from "./dom.js";
import { score } from "./mark.js";

export function showPanel(pile, member, toggle) {
  const { rubric } = pile;
  const { mark } = member;
  const isMarked = pile.isMarked(member);
  const points = score(mark, rubric) ?? (isMarked ? member.auto : null);
  if (document.activeElement !== $("points")) $("points").value = points ?? "";
  if ($("note").value !== mark.note) $("note").value = mark.note; // setting it moves the caret
  $("out-of").textContent = `/ ${rubric.out_of}`;
  $("state").textContent = isMarked ? "Marked" : mark.again ? "To confirm" : "Unmarked";
  $("state").className = `tag ${isMarked ? "good" : mark.again ? "part" : ""}`;
  const focused = [...$("items").children].indexOf(document.activeElement);
  const row = (item, at) =>
    el(
      "button",
      { className: "item", ariaPressed: mark.items.includes(item.id), onclick: () => toggle(at) },
      kbd(at < 9 ? `${at + 1}` : "·"),
      el("span", {}, item.text),
      el("b", {}, `${item.points > 0 ? "+" : ""}${item.points}`.replace("-", "−")),
    );
  fill($("items"), rubric.items.map(row));
  $("items").children[focused]?.focus();
}
