// The question, and the answer in view with all that bears on it.

import { $, button, caption, caution, el, fill, kbd, muted, names, rendered } from "./dom.js";

const MOST_NAMED = 12;

export function showReference({ prompt, model, has_own_numbers }) {
  fill($("prompt"), prompt ? rendered(prompt) : muted("The notebook has no text above it."));
  fill(
    $("model"),
    model ? rendered(model) : muted("There is none in the source notebook."),
    model && has_own_numbers && muted("Written for the instructor's numbers, not the student's."),
  );
}

export function showAnswer({ members, given, answer, has_notebook, hints }) {
  fill($("given"), given && [caption("Their numbers"), rendered(given)]);
  const missing = has_notebook
    ? "Nothing was written here. The work may be elsewhere in the notebook."
    : "There is no graded copy of this notebook.";
  const shown = answer ? rendered(answer) : muted(missing);
  fill($("answer"), members[0].blank ? muted("No response.") : shown);
  fill(
    $("hints"),
    hints.length && [
      caption("Hints from the coach, which can misread"),
      el("ul", {}, hints.map(hint)),
    ],
  );
}

function hint({ title, words, advice }) {
  const said = title ? el("b", {}, title[0].toUpperCase() + title.slice(1)) : advice;
  return el("li", {}, said, words && [" ", el("q", {}, words)]);
}

export function showHeading({ stop: { members }, taken }, { keep, setApart }) {
  const [{ mark, manual, from_formgrader, extra }] = members;
  const isGroup = members.length > 1;
  const students = members.map((member) => member.student);
  const listed = students.slice(0, MOST_NAMED).join(", ") + (students[MOST_NAMED] ? "…" : "");
  const colleague = taken.find(({ student }) => students.includes(student));
  fill(
    $("whose"),
    names.ofGroup(members),
    isGroup && " with the same words",
    isGroup && names.shown && el("small", {}, listed),
  );
  fill($("apart"), isGroup && button("Mark these one by one", setApart, "quiet"));
  fill(
    $("cautions"),
    colleague && caution(`${colleague.name} had this answer open when you came to it.`),
    members.some((member) => member.is_id_in_doubt) &&
      caution(
        `The id that ${isGroup ? "some of this" : "this"} work was done with is in doubt, so these `,
        "may not be the student's numbers. Settle that on the Class tab first: another id sends ",
        "the answer back for marking.",
      ),
    mark.again &&
      caution(
        `This work, or its question, has changed since it was given ${manual}. `,
        "Mark it again, or ",
        button(["keep that mark ", kbd("K")], keep),
      ),
    from_formgrader && caution("The mark or the comment shown was set in formgrader."),
    extra && caution(`Formgrader adds ${extra} of extra credit to this mark.`),
  );
}
