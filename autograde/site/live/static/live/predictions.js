// Folds the result of each prediction until the student has guessed, or chosen to skip.
import { element } from "./elements.js";
import { recall, remember } from "./memory.js";

export function predict(result) {
  const box = document.getElementById(result.dataset.prediction);
  const options = [...box.querySelectorAll(":scope > :is(ul, ol):last-child > li")].map((item, index) => {
    const button = element("button", { type: "button", onclick: () => choose(index) }, element("span", {}, ...item.childNodes));
    item.append(button);
    return button;
  });
  const label = options.length ? "Skip, and show the result" : "Show the result";
  const skip = element("button", { type: "button", className: "quiet live-only", onclick: () => choose(-1) }, label);

  function unfold(guess) {
    options.forEach((button, index) => Object.assign(button, { ariaPressed: index === guess, disabled: true }));
    skip.remove();
    result.hidden = false;
  }

  function choose(guess) {
    remember(box.id, { guess });
    unfold(guess);
    result.tabIndex = -1;
    result.focus({ preventScroll: true });
  }

  box.classList.add("prediction");
  box.append(skip);
  result.setAttribute("hidden", "until-found"); // so that the browser's Find still looks inside
  const { guess } = recall(box.id);
  if (guess !== undefined) unfold(guess);
}
