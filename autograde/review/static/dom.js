// Building the page. Strings become text; only `rendered` takes HTML, which the server sanitised.

export const $ = (id) => document.getElementById(id);

export function el(tag, properties = {}, ...children) {
  return fill(Object.assign(document.createElement(tag), properties), ...children);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return node;
}

export function rendered(html, className = "") {
  const node = el("div", { className });
  node.innerHTML = html;
  for (const link of node.querySelectorAll("a")) link.target = "_blank";
  return node;
}

export const button = (label, onclick, className = "") =>
  el("button", { type: "button", className, onclick }, label);

export const kbd = (key) => el("kbd", {}, key);
export const muted = (...text) => el("p", { className: "muted" }, text);
export const caution = (...text) => el("p", { className: "caution" }, text);
export const tag = (text, tone = "") => el("span", { className: `tag ${tone}` }, text);
export const caption = (text) => el("h3", { className: "caption" }, text);
export const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
export const signed = (points) => `${points > 0 ? "+" : ""}${points}`.replace("-", "−");
export const openDialog = () => document.querySelector("dialog[open]");

export const checkbox = (label, properties) =>
  el("label", { className: "check" }, el("input", { type: "checkbox", ...properties }), label);

/** Shift+Enter still starts a new line. A handler that returns false leaves the key to the page. */
export function onKeys(node, handlers) {
  node.addEventListener("keydown", (event) => {
    if (!handlers[event.key] || event.shiftKey || event.isComposing) return;
    if (handlers[event.key]() !== false) event.preventDefault();
  });
}

// A draft is typed text that has not been saved. Only its marker replaces or discards it.
export const isDraft = (box) => box.classList.contains("draft");
export const setDraft = (box, is) => box.classList.toggle("draft", is);
export const firstDraft = () => (openDialog() ?? $("marking")).querySelector(".draft");

export function showSaved(box, value) {
  // Setting the same value would move the caret.
  if (!isDraft(box) && box.value !== `${value ?? ""}`) box.value = value ?? "";
}

/** Read typed points, which may have a decimal comma. An empty box gives null. */
export function typedPoints(text) {
  const plain = text.trim().replace(",", ".").replace("−", "-");
  if (!plain) return null;
  if (/^[+-]?(\d+\.?\d*|\.\d+)$/.test(plain)) return Number(plain);
  throw new Error(`Give the points as a number, such as 0.5, in place of “${text}”.`);
}

/** Nothing outside an open dialog can be seen clearly, or clicked. */
export function showOnTop(node) {
  (openDialog() ?? document.body).append(node);
  node.hidden = false;
}

const notice = $("notice");
let fading;

export function notify(text) {
  clearTimeout(fading);
  showOnTop(fill(notice, text));
  fading = setTimeout(dismiss, 3000 + 60 * text.length);
}

export function dismiss() {
  notice.hidden = true;
}

export const names = {
  shown: false,
  of(person) {
    return this.shown ? person.student : `Student ${person.alias}`;
  },
  ofGroup(members) {
    return members.length > 1 ? count(members.length, "answer") : this.of(members[0]);
  },
};
