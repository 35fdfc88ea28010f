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

/** Shift+Enter still starts a new line. */
export function onEnter(box, act) {
  box.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    act();
  };
}

/** Null for an empty box and NaN for anything but a number. A decimal comma will do. */
export function typedNumber(text) {
  const plain = text.trim().replace(",", ".").replace("−", "-");
  if (!plain) return null;
  return /^[+-]?(\d+\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : NaN;
}

let fading;

/** News fades. A problem stays until it is dismissed. */
export function notify(text, { problem = false } = {}) {
  const notice = $("notice");
  if (!problem && !notice.hidden && notice.className === "problem") return;
  clearTimeout(fading);
  fill(notice, el("span", {}, text), problem && button("Dismiss", dismiss));
  Object.assign(notice, { hidden: false, className: problem ? "problem" : "" });
  if (!problem) fading = setTimeout(dismiss, 4000);
}

export function dismiss() {
  $("notice").hidden = true;
}

export const names = {
  shown: false,
  of(person) {
    return this.shown ? person.student : `Student ${person.alias}`;
  },
};
