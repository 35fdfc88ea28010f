export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const note = (text) => element("p", { className: "aside" }, text);
export const failure = (error) => element("div", { className: "failure" }, error.message);
