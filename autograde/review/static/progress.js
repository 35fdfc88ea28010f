// The tabs, and how much of each question is left.

import { ask } from "./api.js";
import { $, count, el, fill, tag } from "./dom.js";

export const CLASS = "class"; // a question's id has a slash
let overview = { questions: [] };
let current;
let choose;

export const currentTab = () => current;
export const tabIds = () => [...overview.questions.map((question) => question.id), CLASS];
export const firstUnfinished = () => overview.questions.find(({ left }) => left)?.id ?? CLASS;

export async function loadOverview() {
  overview = await ask("overview");
  $("assignment").textContent = overview.assignment;
  showMarker(overview);
  document.title = `Marking ${overview.assignment}`;
  draw();
}

/** A link gives the marker their name, and perhaps only some of the sections. */
function showMarker({ name, has_link, sections, is_limited }) {
  $("marker").placeholder = name;
  if (has_link) Object.assign($("marker"), { value: name, disabled: true });
  $("edit-rubric").hidden = is_limited;
  const [select, chosen] = [$("section"), $("section").value];
  const isFixed = is_limited && sections.length === 1;
  const all = isFixed ? sections[0] : is_limited ? "All your sections" : "All sections";
  const choices = isFixed ? [] : sections.map((value) => el("option", { value }, value));
  fill(select, el("option", { value: "" }, all), choices);
  select.value = sections.includes(chosen) ? chosen : "";
  Object.assign(select, { hidden: !is_limited && sections.length < 2, disabled: isFixed });
}

export function selectTab(id, onChoose) {
  [current, choose] = [id, onChoose];
  history.replaceState(null, "", `#${encodeURI(id)}`);
  document.body.classList.toggle("on-class", id === CLASS);
  draw();
  $("tabs").querySelector("[aria-current=true]").scrollIntoView({ block: "nearest" });
}

export function showProgress(progress) {
  Object.assign(overview.questions.find(({ id }) => id === progress?.id) ?? {}, progress);
  draw();
}

export function showHeldCount(held) {
  overview.held = held;
  draw();
}

function draw() {
  const tab = (id, title, badge, tone) =>
    el(
      "button",
      { ariaCurrent: id === current, title, onclick: () => choose(id) },
      el("span", {}, title),
      badge && tag(`${badge}`, tone),
    );
  fill(
    $("tabs"),
    overview.questions.map(({ id, title, left }) =>
      tab(id, title, left || "✓", left ? "" : "good"),
    ),
    tab(CLASS, "Class", overview.held, "bad"),
  );
  const { total, left } = overview.questions.find(({ id }) => id === current) ?? {};
  if (total === undefined) return;
  Object.assign($("progress"), { max: total || 1, value: total - left });
  const wide = (text) => el("span", { className: "wide" }, text);
  const [number, noun] = count(total, "answer").split(" ");
  fill($("left"), `${(total - left).toLocaleString("en")} of ${number}`, wide(` ${noun} marked`));
}
