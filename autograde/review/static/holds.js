// Holds, each with the ways to settle it.

import { ask, versionsOf } from "./api.js";
import { button, el, kbd, notify } from "./dom.js";
import { save } from "./turns.js";

export const WHILE_GRADING = 1500; // ms between looks

/** Ask the server for a change to holds, then show what is left of them. */
export function changeHolds(action, sent, reload) {
  const change = async () => {
    const { said } = await ask(action, sent);
    await reload();
    notify(said);
  };
  save(change, { moves: true });
}

/** List the remedies for holds with one reason. Each has a `label`, and `run` settles them all. */
export function remediesOf(holds, reload) {
  return holds[0].remedies.map(({ action, label, label_for_all }, at) => ({
    label: holds.every((hold) => hold.remedies[at].label === label) ? label : label_for_all,
    run: () => changeHolds("settle", { action, seen: versionsOf(holds) }, reload),
  }));
}

/** Describe a hold, open or settled. `show` takes the id of one of its cells. */
export function holdWords({ words, cells, trouble }, show) {
  const link = ({ id, title }) => [" ", button(`See ${title}`, () => show(id), "link")];
  return el("span", {}, words, cells.map(link), trouble && el("small", {}, trouble));
}

/** Say whether the server is still working out what a way of settling would give. */
export const isWorking = ({ holds }) => holds.flat().some((hold) => hold.is_working);

export function remedyButtons(remedies, hasKeys) {
  // The second half of a double click would land on whichever hold had moved up.
  const once = (run) => (event) => event.detail < 2 && run();
  const each = ({ label, run }, at) =>
    button([hasKeys && [kbd(`${at + 1}`), " "], label], once(run));
  return el("div", { className: "remedies" }, remedies.map(each));
}
