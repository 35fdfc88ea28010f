// A question's answers as a list, to search and to mark several at once.

import { ask, saveMarks } from "./api.js";
import { closeButton, hideDialog, showDialog } from "./dialogs.js";
import { $, button, checkbox, count, el, fill, muted, names, notify, tag } from "./dom.js";
import { typedPoints } from "./dom.js";
import { full, score, toggled, zero } from "./mark.js";
import { showItems } from "./panel.js";
import { move, save } from "./turns.js";

const PAGE = 200; // rows
const IN_DOUBT = "The id that the work was done with is in doubt. See the Class tab.";
const NO_MARK = { items: [], points: null };

/** `visit` shows one student's answer in full. */
export async function openList(question, visit) {
  let view = await ask("list", { question });
  let mark = NO_MARK;
  let most = PAGE;
  let shown = [];
  const selected = new Set(); // of signatures, so that an answer that changes is deselected

  const search = el("input", { type: "search", placeholder: "Search", oninput: drawRows });
  search.ariaLabel = "Search the answers";
  const onlyUnmarked = checkbox("Only unmarked", { onchange: drawRows });
  const all = checkbox("Select all shown", { onchange: (e) => select(shown, e.target.checked) });
  const [rows, more, items] = [el("ul"), el("div"), el("div", { className: "items" })];
  const points = el("input", { inputMode: "decimal", ariaLabel: "Points", placeholder: "–" });
  const note = el("textarea", { rows: 2, placeholder: "Comment (optional)", ariaLabel: "Comment" });
  const give = button("", giveToSelected, "primary");
  const replaces = muted();
  let arePointsTyped = false;
  points.oninput = () => {
    arePointsTyped = true;
    drawSelection();
  };

  const chosen = () => shown.filter((stop) => selected.has(signature(stop)));

  function select(stops, isSelected) {
    for (const stop of stops.filter((each) => each.is_whole)) {
      selected[isSelected ? "add" : "delete"](signature(stop));
    }
    drawSelection();
  }

  function drawRows() {
    const isWanted = (stop) => !onlyUnmarked.firstChild.checked || stop.members[0].score === null;
    const found = view.stops.filter(isWanted).filter(matching(search.value));
    shown = found.slice(0, most);
    // Nothing out of sight stays selected.
    const kept = chosen();
    selected.clear();
    fill(rows, shown.map(row));
    const showMore = () => ((most += PAGE), drawRows());
    fill(
      more,
      !found.length && muted("No answer matches."),
      found.length > most && button(`Show more (${found.length - most} left)`, showMore),
    );
    select(kept, true);
  }

  function row(stop) {
    const { members, words, is_whole, is_code, given } = stop;
    const [first] = members;
    const onchange = (event) => select([stop], event.target.checked);
    const open = () => move(() => (hideDialog(), visit("here", first.student)));
    const text = el(
      "span",
      {},
      words && el(is_code ? "code" : "span", {}, words),
      !words && el("i", {}, first.blank ? "No response." : "No words."),
      given && el("small", {}, given),
      !is_whole && el("small", {}, "There is more to it than this. Open it to mark it."),
      members.some((m) => m.is_id_in_doubt) && el("small", { className: "comment" }, IN_DOUBT),
      first.mark.note && el("small", { className: "comment" }, commentOn(first)),
    );
    return el(
      "li",
      {},
      checkbox(text, { onchange, disabled: !is_whole }),
      first.score === null
        ? tag("Unmarked")
        : tag(`${first.score} / ${view.rubric.out_of}`, "good"),
      button(names.ofGroup(members), open, "link"),
    );
  }

  function drawSelection() {
    shown.forEach((stop, at) => {
      rows.children[at].querySelector("input").checked = selected.has(signature(stop));
    });
    const members = chosen().flatMap((stop) => stop.members);
    const marked = members.filter((member) => member.manual !== null).length;
    all.firstChild.checked =
      members.length && chosen().length === shown.filter((s) => s.is_whole).length;
    give.disabled = !members.length || !points.value.trim();
    give.textContent = `Give ${points.value.trim() || "a mark"} to ${count(members.length, "answer")}`;
    const commented = members.filter((member) => member.mark.note).length;
    fill(
      replaces,
      marked && `This replaces the mark of ${count(marked, "answer")}. `,
      commented && `The comment on ${count(commented, "answer")} stays, and yours goes below it.`,
    );
  }

  function choose(next) {
    [mark, arePointsTyped] = [next, false];
    points.value = score(mark, view.rubric) ?? "";
    const toggle = (at) => choose(toggled(mark, view.rubric, view.rubric.items[at]));
    showItems(items, view.rubric, mark, toggle);
    drawSelection();
  }

  function giveToSelected() {
    const members = chosen().flatMap((stop) => stop.members);
    const [sent, typed] = [{ ...mark }, arePointsTyped && points.value];
    if (note.value.trim()) sent.add = note.value;
    give.disabled = true;
    save(async () => {
      if (typed) sent.points = typedPoints(typed);
      await saveMarks(question, view.rubric, members, sent);
      note.value = "";
      await reload();
      choose(NO_MARK);
      search.focus();
      notify(`Marked ${count(members.length, "answer")}.`);
    });
  }

  async function reload() {
    const { version } = view.rubric;
    view = await ask("list", { question });
    drawRows();
    if (view.rubric.version !== version) choose(NO_MARK);
  }

  const shortcut = (label, alter) => button(label, () => choose(alter(mark, view.rubric)));
  drawRows();
  choose(NO_MARK);
  const content = [
    el("div", { className: "row top" }, el("h2", {}, view.progress.title), closeButton()),
    el(
      "div",
      { className: "columns" },
      el(
        "div",
        {},
        el("div", { className: "row filters" }, search, onlyUnmarked, all),
        muted('Every word must appear. Use "a whole phrase", or -word to leave one out.'),
        rows,
        more,
      ),
      el(
        "div",
        { className: "chooser" },
        el("div", { className: "row" }, points, `/ ${view.rubric.out_of}`),
        items,
        el("div", { className: "row" }, shortcut("Full marks", full), shortcut("Zero", zero)),
        note,
        give,
        replaces,
      ),
    ),
  ];
  showDialog($("list"), content, reload);
  search.focus();
}

const signature = ({ members }) => members.map((m) => m.version + m.student).join();

const commentOn = ({ by, mark }) => `${by ? `Comment, marked by ${by}` : "Comment"}: ${mark.note}`;

/** Remove the differences of case and of quotation marks that keyboards make. */
const folded = (text) =>
  text.normalize("NFKC").toLowerCase().replace(/[‘’ʼ′]| \u0301/g, "'").replace(/[“”„]/g, '"');

const MARKDOWN = /\]\([^()\s]*\)|<\/?\w+ ?\/?>|^ *(?:>+|#+) |[*_`~$\\[\]]/gm;
const spaced = (text) => text.replace(/\s+/g, " ");
const unformatted = (text) => spaced(text.replace(/\b`(?=\w\b)/g, "'").replace(MARKDOWN, ""));

function matching(query) {
  const terms = [...folded(query).matchAll(/(-(?=[\p{L}"]))?(?:"([^"]*)"?|(\S+))/gu)];
  return ({ words, is_code, members }) => {
    const text = folded(words);
    const [asTyped, asRead] = [spaced(text), is_code ? "" : unformatted(text)];
    const has = (term) => asTyped.includes(term) || asRead.includes(unformatted(term) || term);
    const isTheirs = (m) =>
      [m.alias, m.student].some((name) => name.toLowerCase() === query.trim().toLowerCase());
    const holds = ([, not, phrase, word]) => has(phrase ?? word) !== Boolean(not);
    return terms.every(holds) || members.some(isTheirs);
  };
}
