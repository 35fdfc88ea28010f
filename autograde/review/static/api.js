// Asking the server. Every request says which page it comes from, and who is marking there.

import { $, names } from "./dom.js";

const NO_ANSWER = "rsq review does not answer. Once it runs again, open its address or your link.";
const page = crypto.randomUUID();
let run = 0; // the server can take back all that was asked during the latest run of keys

export function startRun() {
  run += 1;
}

export async function ask(action, sent = {}, options = {}) {
  const marker = { page, run, name: $("marker").value, names: names.shown };
  sent = { section: $("section").value, ...sent };
  let response;
  try {
    const address = new URL(`api/${action}`, import.meta.url);
    const body = JSON.stringify({ ...sent, marker });
    response = await fetch(address, { method: "POST", body, ...options });
  } catch {
    throw new Error(NO_ANSWER);
  }
  if ([502, 504].includes(response.status)) throw new Error(NO_ANSWER); // these come from a proxy
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** Returns the version of each student's mark, which the server checks before any change. */
export const versionsOf = (seen) => Object.fromEntries(seen.map((s) => [s.student, s.version]));

export const saveMarks = (question, rubric, members, mark) =>
  ask("save-marks", { question, rubric: rubric.version, seen: versionsOf(members), mark });
