// Talking to the server. Changes go one at a time, in the order they were made.

import { $ } from "./dom.js";

export async function ask(action, body = {}) {
  let response;
  try {
    const address = new URL(`api/${action}`, import.meta.url);
    response = await fetch(address, { method: "POST", body: JSON.stringify(body) });
  } catch {
    throw new Error("rsq review does not answer. Start it again and open the address it prints.");
  }
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

let last = Promise.resolve();
let waiting = 0;
let made = 0;
let failed = false; // since there was last nothing to save

export function inTurn(change) {
  made += 1;
  if (!waiting) failed = false;
  waiting += 1;
  show();
  const done = last.then(change);
  last = done
    .catch(() => (failed = true))
    .then(() => {
      waiting -= 1;
      show();
    });
  return done;
}

/** Ask once every change has been saved, and again if another was made meanwhile. */
export async function askWhenSaved(action, body) {
  for (;;) {
    const before = made;
    await last;
    const reply = await ask(action, body);
    if (made === before) return reply;
  }
}

function show() {
  $("saving").textContent = waiting ? "Saving…" : failed ? "Not saved" : "Saved";
  $("saving").classList.toggle("failed", failed);
}

addEventListener("beforeunload", (event) => waiting && event.preventDefault());
