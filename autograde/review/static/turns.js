// What the marker asks for is done one thing at a time, in order. When anything is refused, the
// page halts: it drops what was waiting, shows what is there now, and does nothing more until the
// marker says that they have seen it. So keys that were meant for one thing never act on another.

import { $, dismiss, firstDraft, showOnTop } from "./dom.js";

const TIME_TO_NOTICE = 500; // ms; an Esc that comes sooner was meant for something else
const TOO_SOON = "You pressed a key before the page was ready for it, so it did nothing.";

const pending = { save: 0, move: 0, refresh: 0 };
let last = Promise.resolve();
let halts = 0;
let haltedAt;
let hasFailed = false;
let reload;

export const isHalted = () => !$("refusal").hidden;

/** `reloadAll` shows everything in view as the gradebook now has it. */
export function recoverWith(reloadAll) {
  reload = reloadAll;
}

/** Put something else on the screen. */
export const move = (work) => inTurn(["move"], work);

/** Catch up in the background. A failure is left for the marker's next action to report. */
export const refresh = (work) => inTurn(["refresh"], () => work().catch(() => {}));

/** Wait for all that has been asked so far, even if the page halts meanwhile. */
export function whateverHappens(work, kinds = ["refresh"]) {
  tally(kinds, 1);
  const done = last.then(work);
  last = done.catch(() => {}).then(() => tally(kinds, -1));
  return done;
}

/** Lift a halt for keys that came too soon, once they prove to be typing. Call it within a turn. */
export function forgiveHaste() {
  if ($("reason").textContent === TOO_SOON) $("refusal").hidden = true;
}

/** Change what is on the screen, provided that the marker can have seen it. */
export function save(work, { moves = false } = {}) {
  if (isReady()) inTurn(moves ? ["save", "move"] : ["save"], work);
}

/** Say whether the screen is settled. If it is about to change, the page halts once it has. */
export function isReady() {
  if (!pending.move) return true;
  move(() => halt(TOO_SOON));
  return false;
}

export function halt(reason) {
  if (isHalted()) return;
  halts += 1;
  haltedAt = performance.now();
  dismiss();
  $("reason").textContent = reason;
  showOnTop($("refusal"));
}

export async function resume() {
  await last; // until the page shows what is there now
  $("refusal").hidden = true;
  firstDraft()?.focus();
}

function inTurn(kinds, work) {
  if (isHalted()) return;
  const [haltsBefore, saves] = [halts, kinds.includes("save")];
  tally(kinds, 1);
  last = last.then(async () => {
    try {
      if (halts !== haltsBefore) return;
      await work();
      if (saves) hasFailed = false;
    } catch (error) {
      hasFailed ||= saves;
      halt(saves ? `Not saved. ${error.message}` : error.message);
      await reload().catch(() => {}); // the refusal already has the cause
    } finally {
      tally(kinds, -1);
    }
  });
}

function tally(kinds, by) {
  for (const kind of kinds) pending[kind] += by;
  if (by > 0 && kinds[0] === "move") hasFailed = false;
  document.body.ariaBusy = Boolean(pending.save || pending.move);
  $("saving").textContent = pending.save ? "Saving…" : hasFailed ? "Not saved" : "Saved";
  $("saving").classList.toggle("failed", hasFailed && !pending.save);
}

function whileHalted(event) {
  if (!isHalted() || event.isComposing) return;
  const wouldSave = event.key === "Enter" && event.target !== $("resume");
  if (event.key !== "Escape" && !wouldSave) return;
  event.preventDefault();
  event.stopPropagation();
  if (!wouldSave && !event.repeat && event.timeStamp - haltedAt > TIME_TO_NOTICE) resume();
}

addEventListener("keydown", whileHalted, true);
addEventListener("beforeunload", (e) => (pending.save || firstDraft()) && e.preventDefault());
$("resume").onclick = resume;
