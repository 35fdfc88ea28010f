// Words that are typed outside a box. Their first letters may be shortcuts, which act at once. So
// the page keeps each run of keys, and takes back all that it did if it turns out to be typing.

const PAUSE = 1500; // ms; a pause this long ends a run
const PAUSE_IN_A_SENTENCE = 5000; // ms; the same, for a run that starts with Shift
const BEAT = 500; // ms; the letters of a word come sooner than this
// These keys give a mark and open the comment or search. No word starts with "fc" or "kc".
const OPENS_A_BOX = /^[\dfk]*[cl]/;

let run = []; // the keys of the current run
let takeBack; // a function that reverses what the run has done
let words; // what was typed, from when the run proves to be typing until it has a box

/** `remember` notes how the page stands, and returns a function that brings that back. */
export function watchForTyping(remember, shortcutOf) {
  function onKey(event) {
    if (["Shift", "CapsLock"].includes(event.key) || event.repeat) return;
    const last = run.at(-1);
    const gap = event.timeStamp - (last?.time ?? -Infinity);
    if (words?.areStranded && gap > PAUSE) words = undefined;
    if (words) return collect(event);

    const { key, target } = event;
    const isInBox = target.matches("input:not([type=checkbox]), textarea, select");
    const isCharacter = key.length === 1 && !event.ctrlKey && !event.metaKey && !event.altKey;
    const pressesControl = key === " " && !isInBox && target.matches("button, summary, a, input");
    if (!isCharacter || pressesControl || startsAfresh(key, gap)) run = [];
    if (!isCharacter || pressesControl || (isInBox && !run.length)) return;
    if (!run.length && !(takeBack = remember())) return;

    const shortcut = shortcutOf(event);
    const isStray = isInBox ? target.inputMode === "decimal" && /\p{L}/u.test(key) : !shortcut;
    const pressed = (isInBox ? key : shortcut || key).toLowerCase();
    run.push({ key, pressed, isStray, gap, time: event.timeStamp, isShifted: event.shiftKey });
    if (isTyping()) startCollecting(event);
    else if (isInBox && (gap > BEAT || OPENS_A_BOX.test(quickKeys()))) run = [];
  }
  addEventListener("keydown", onKey, true);
  addEventListener("pointerdown", () => (run = []), true);
}

const typed = () => run.map(({ key }) => key).join("");

/** Return the keys pressed since the last pause that was longer than a beat. */
function quickKeys() {
  const start = run.findLastIndex(({ gap }) => gap > BEAT);
  return run
    .slice(Math.max(start, 0))
    .map(({ pressed }) => pressed)
    .join("");
}

/** A new run starts after a pause, or with a capital straight after a small letter or a digit. */
function startsAfresh(key, gap) {
  const isNewSentence = /\p{Lu}/u.test(key) && /^\P{Lu}*[\p{Ll}\d]$/u.test(typed());
  return isNewSentence || gap > (run[0]?.isShifted ? PAUSE_IN_A_SENTENCE : PAUSE);
}

/** A run is typing if it has a key that is no shortcut, starts a sentence or spells a word. */
function isTyping() {
  if (run.length < 2) return false; // one key may be a slip of the finger
  if (run.some(({ isStray }) => isStray) || /^\p{Lu}.*\p{Ll}/u.test(typed())) return true;
  const letters = new Set(quickKeys().split(" ").at(-1).match(/\p{L}/gu));
  return letters.size >= 3 && !OPENS_A_BOX.test(quickKeys());
}

async function startCollecting(event) {
  swallow(event);
  const collected = (words = { text: typed().trimStart() });
  const box = await takeBack();
  if (!box) return void (collected.areStranded = true);
  [words, run] = [undefined, []];
  box.value = [box.value.trim(), collected.text].filter(Boolean).join("\n");
  box.dispatchEvent(new Event("input", { bubbles: true }));
  box.focus();
  if (collected.areFinished) box.blur(); // which saves it
}

/** Add a key to the words. Keys after Enter are dropped, as they were meant for another answer. */
function collect(event) {
  if (event.ctrlKey || event.metaKey) return;
  swallow(event);
  run = [{ time: event.timeStamp }];
  if (words.areFinished) return;
  if (event.key === "Enter") words.areFinished = true;
  else if (event.key === "Backspace") words.text = words.text.slice(0, -1);
  else if (event.key.length === 1) words.text += event.key;
}

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}
