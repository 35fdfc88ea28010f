// The question, and the answer in view with all that bears on it.

import {
  $,
  button,
  caption,
  caution,
  count,
  el,
  fill,
  kbd,
  muted,
  names,
  rendered,
  tag,
} from "./dom.js";
import { score } from "./mark.js";

const FAULTS = {
  causal: "Claims a cause",
  "percent-correct": "Reads R² as a hit rate",
  reversed: "Swaps the two shares",
  "guarantees-prediction": "Promises good predictions",
  "wrong-number": "Gives a share that does not follow from R²",
  "no-sample": "Does not keep to the observed data",
  "no-outcome": "Does not name the outcome",
};
const MOST_NAMED = 12;

export function showReference({ prompt, model, has_own_numbers }) {
  fill($("prompt"), prompt ? rendered(prompt) : muted("The notebook has no text above it."));
  fill(
    $("model"),
    model ? rendered(model) : muted("There is none in the source notebook."),
    model && has_own_numbers && muted("Written for the instructor's numbers, not the student's."),
  );
}

export function showAnswer({ members }, view, setApart) {
  fill($("given"), view.given && [caption("Their numbers"), rendered(view.given)]);
  const missing = view.has_notebook
    ? "Nothing was written here. The work may be elsewhere in the notebook."
    : "There is no graded copy of this notebook.";
  fill(
    $("answer"),
    members[0].blank ? muted("No response.") : view.answer ? rendered(view.answer) : muted(missing),
  );
  fill(
    $("hints"),
    view.hints.length && [
      caption("Hints from the coach, which can misread"),
      el("ul", {}, view.hints.map(hint)),
    ],
  );
  const variant = ({ students, words }) =>
    el(
      "li",
      {},
      tag(`×${students.length}`),
      el(
        "p",
        {},
        words.map(([change, text]) => [el(CHANGES[change], {}, text), " "]),
      ),
      button("Mark apart", () => setApart(students), "quiet"),
    );
  const everyone = members.map((member) => member.student);
  fill(
    $("variants"),
    view.variants.length && [
      caption("Marked with it, and nearly the same"),
      el("ul", {}, view.variants.map(variant)),
    ],
    members.length > 1 && button("Mark these one by one", () => setApart(everyone), "quiet"),
  );
}

const CHANGES = { same: "span", added: "ins", removed: "del" };

function hint({ fault, words, advice }) {
  const title = FAULTS[fault];
  return el("li", {}, title ? el("b", {}, title) : advice, words && [" ", el("q", {}, words)]);
}

export function showCautions(pile, stop, before, keep) {
  const { members } = stop;
  const [{ mark, from_formgrader, extra }] = members;
  const listed = members
    .slice(0, MOST_NAMED)
    .map((member) => member.student)
    .join(", ");
  const more = members.length > MOST_NAMED ? "…" : "";
  const sameWords = before && before.pattern === stop.pattern && stop.pattern >= 0;
  fill(
    $("whose"),
    members.length > 1
      ? `${count(members.length, "answer")}, marked together`
      : names.of(members[0]),
    members.length > 1 && names.shown && el("small", {}, listed + more),
  );
  fill($("alike"), sameWords && "Worded like the answer before. Its numbers may differ.");
  fill(
    $("cautions"),
    mark.again &&
      caution(
        `This work, or its question, has changed since it was given ${score(mark, pile.rubric)}. `,
        "Mark it again, or ",
        button(["keep that mark ", kbd("K")], keep),
      ),
    from_formgrader && caution("The mark or the comment shown was set in formgrader."),
    extra && caution(`Formgrader adds ${extra} of extra credit to this mark.`),
  );
}

export function showFinished(pile, moveOn) {
  const scores = [...pile.members.values()].map((m) => score(m.mark, pile.rubric) ?? m.auto);
  const tally = [...Map.groupBy(scores, (points) => points)].sort(([a], [b]) => b - a);
  const mean = scores.reduce((total, points) => total + points, 0) / scores.length;
  const bar = ([points, those]) =>
    el(
      "tr",
      {},
      el("th", {}, `${points}`),
      el("td", {}, el("progress", { max: scores.length, value: those.length })),
      el("td", {}, those.length.toLocaleString("en")),
    );
  fill(
    $("finished"),
    el("h2", {}, scores.length ? "Every answer is marked" : "There are no graded answers yet"),
    scores.length && muted(`The mean is ${mean.toFixed(2)} out of ${pile.rubric.out_of}.`),
    el("table", {}, tally.map(bar)),
    button(["Carry on ", kbd("Enter")], moveOn, "primary"),
    scores.length && muted("The arrow keys go back through the answers."),
  );
}
