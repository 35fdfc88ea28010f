// An exercise's box. Python marks the answer, and writes the response.
import { element, failure, note } from "./elements.js";
import { recall, remember } from "./memory.js";

const SECONDS = 10;
const UNFINISHED_CODE = /\n|:\s*$|^(import|from) /;

export function exercise(form, python, cells) {
  const box = form.elements.answer;
  const response = form.querySelector(".response");
  const say = (text) => response.replaceChildren(note(text));
  const isSentence = "sentence" in form.dataset;
  const twin = form.dataset.twin && practice(form, python, say);
  const fit = () => (box.rows = Math.max(isSentence ? 3 : 1, box.value.split("\n").length));
  let latest = 0;

  const earlier = recall(form.id);
  if (!twin) box.value = earlier.typed ?? "";
  form.classList.toggle("solved", Boolean(earlier.isSolved));
  fit();

  box.oninput = () => (fit(), remember(form.id, { typed: box.value }));
  box.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    if (!isSentence && UNFINISHED_CODE.test(box.value) && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    form.requestSubmit();
  };
  form.addEventListener("asked", () => {
    latest++; // a response that is on its way belongs to the question before
    form.ariaBusy = box.value = "";
    response.replaceChildren();
    fit();
  });

  form.onsubmit = async (event) => {
    event.preventDefault();
    if (!box.value.trim()) return say("Type your answer first.");
    if (form.ariaBusy === "true" && form.dataset.sent === box.value) return;
    const turn = ++latest;
    form.dataset.sent = box.value;
    form.ariaBusy = "true";
    say("Checking…");
    const request = { job: "check", cells, cell: Number(form.dataset.cell), typed: box.value, is_sentence: isSentence, twin: twin && { ...twin } };
    const shown = await python.ask(request, { say, seconds: SECONDS }).then(responseTo, (error) => [failure(error)]);
    if (turn !== latest) return;
    response.replaceChildren(...shown);
    form.ariaBusy = "false";
  };

  function responseTo({ html, printed, figures = [], reread, isSolved }) {
    if (isSolved) {
      remember(form.id, { isSolved });
      form.classList.add("solved");
    }
    return [
      printed && element("pre", { className: "printed" }, printed),
      ...figures.map((png) => element("img", { src: `data:image/png;base64,${png}`, alt: "The figure that your answer drew" })),
      element("div", { className: "said", innerHTML: html }),
      reread && element("p", { className: "aside" }, element("a", { href: reread.address }, `Reread “${reread.heading}”`)),
    ].filter(Boolean);
  }
}

/** Lets the student ask for other questions. Returns the one that is shown, and keeps it current. */
function practice(form, python, say) {
  const twin = JSON.parse(form.dataset.twin);
  const isAbove = (each) => each.compareDocumentPosition(form) & Node.DOCUMENT_POSITION_FOLLOWING;
  const asked = [...document.querySelectorAll(`[data-question="${twin.name}"]`)].findLast(isAbove);
  const prompt = asked?.querySelector(".cell_output") ?? form.insertAdjacentElement("beforebegin", element("div"));
  const { kind, fresh } = form.elements;
  const working = form.querySelector(".working");
  const response = form.querySelector(".response");
  prompt.ariaLive = "polite";
  prompt.before(element("div", { className: "live-only" }, form.querySelector(".choosing")));

  async function ask(wanted) {
    try {
      const reply = await python.ask({ job: "ask", ...wanted }, { say });
      working.lastElementChild.innerHTML = reply.working;
      return reply;
    } catch (error) {
      response.replaceChildren(failure(error));
    }
  }

  async function change(version) {
    const wanted = { kind: kind.value, version };
    working.open = false;
    const reply = await ask(wanted);
    if (!reply) return void (kind.value = twin.kind);
    Object.assign(twin, wanted);
    prompt.innerHTML = reply.prompt;
    remember(form.id, { version });
    form.dispatchEvent(new Event("asked"));
  }

  kind.value = twin.kind; // a browser may have restored another
  kind.onchange = fresh.onclick = () => change(Math.max(twin.version, recall(form.id).version ?? 0) + 1);
  working.ontoggle = async () => {
    if (!working.open || working.lastElementChild.hasChildNodes()) return;
    if (await ask({ kind: twin.kind, version: twin.version })) response.querySelector(":scope > .aside:only-child")?.remove();
  };
  return twin;
}
