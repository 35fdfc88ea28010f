// An explorer's controls. Python says which there are, and draws the picture for their values.
import { element, failure, note } from "./elements.js";

const NARROW = 480; // pixels

const INPUTS = {
  Slider: ({ low, high, step, value }) => element("input", { type: "range", min: low, max: high, step, value }),
  Checkbox: ({ value }) => element("input", { type: "checkbox", checked: value }),
  TextBox: ({ value, placeholder }) => element("textarea", { value, placeholder, rows: 7, spellcheck: false }),
  Menu: ({ options, value }) =>
    element("select", {}, ...Object.entries(options).map(([label, each]) => new Option(label, each, false, each === value))),
};
const valueOf = (input) => ({ range: input.valueAsNumber, checkbox: input.checked })[input.type] ?? input.value;

/** Sets up an explorer's box, and returns a function that opens it. */
export function explorer(box, python, cells) {
  const cell = Number(box.dataset.cell);
  const [opening, panel, picture, response] = box.children;
  const opener = opening.querySelector("button");
  const say = (text) => response.replaceChildren(note(text));
  const waiting = [];
  let inputs = {};
  let buttons = [];

  async function open() {
    if (box.ariaBusy === "true") return;
    box.ariaBusy = "true";
    try {
      const isNarrow = box.closest("article").clientWidth < NARROW;
      const state = await python.ask({ job: "open", cells, cell, is_narrow: isNarrow }, { say });
      const hadFocus = document.activeElement === opener;
      build(state);
      show(state);
      box.parentElement.classList.add("opened");
      if (hadFocus) panel.querySelector("input, textarea").focus({ preventScroll: true });
    } catch (error) {
      close(error);
    }
    box.ariaBusy = "false";
  }

  function close(error) {
    box.parentElement.classList.remove("opened");
    response.replaceChildren(failure(error));
    waiting.length = 0;
  }

  function build({ controls, buttons: labels }) {
    const rows = Object.entries(controls).map(([name, control]) => {
      const input = (inputs[name] = INPUTS[control.kind](control));
      const row = element("label", { className: control.kind }, element("span", {}, control.label), input);
      if (control.kind === "Slider") {
        const readout = row.appendChild(element("span", { className: "readout", ariaHidden: true }));
        input.showValue = () => (readout.textContent = input.valueAsNumber.toFixed(control.places).replace("-", "−"));
        input.showValue();
      }
      // Text is not read while it is half typed.
      input.oninput = ({ inputType }) => (control.kind !== "TextBox" || inputType === "insertFromPaste") && update();
      if (control.kind === "TextBox") input.onchange = () => update();
      input.addEventListener("input", () => input.showValue?.());
      return row;
    });
    buttons = labels.map((_, index) => element("button", { type: "button", onclick: () => update(index) }));
    panel.replaceChildren(...rows, ...buttons);
  }

  function show({ controls, buttons: labels, subject, png, reading }) {
    for (const [name, { disabled, value }] of Object.entries(controls)) {
      if (!(inputs[name].disabled = disabled)) continue;
      inputs[name].value = value;
      inputs[name].showValue?.();
    }
    labels.forEach((label, index) => (buttons[index].textContent = label));
    Object.assign(picture, { hidden: !png, alt: subject }, png && { src: `data:image/png;base64,${png}` });
    response.replaceChildren(element("p", { className: "reading" }, reading));
  }

  /** While Python draws, a new position takes the place of any that waits. A press is never lost. */
  async function update(pressed) {
    const values = Object.fromEntries(Object.entries(inputs).map(([name, input]) => [name, valueOf(input)]));
    if (waiting.at(-1)?.pressed === undefined) waiting.pop();
    waiting.push({ values, pressed });
    if (box.ariaBusy === "true") return;
    box.ariaBusy = "true";
    while (waiting.length) await python.ask({ job: "update", cell, ...waiting.shift() }).then(show, close);
    box.ariaBusy = "false";
  }

  return (opener.onclick = open);
}
