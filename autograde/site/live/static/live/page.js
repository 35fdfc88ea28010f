// Brings a page to life. Until this has run, it is a still page that shows everything.
import { note } from "./elements.js";
import { exercise } from "./exercises.js";
import { explorer } from "./explorers.js";
import { predict } from "./predictions.js";
import { showProgress } from "./progress.js";
import { Python } from "./python.js";

const all = (selector) => [...document.querySelectorAll(selector)];

document.documentElement.classList.add("live");
all(".result[data-prediction]").forEach(predict);
all("[data-progress]").forEach(showProgress);
all("[data-lesson]").forEach((data) => enliven(JSON.parse(data.textContent)));

async function enliven(lesson) {
  const [marking, drawing] = ["marking", "drawing"].map((role) => new Python(role, lesson));
  const [forms, boxes] = [all("form.exercise"), all(".explorer[data-cell]")];
  forms.forEach((form) => exercise(form, marking, lesson.cells));
  const openers = boxes.map((box) => explorer(box, drawing, lesson.cells));

  const [canMark, canDraw] = await Promise.all([marking.isKept(), drawing.isKept()]);
  if (canDraw) openers.forEach((open) => open());
  else tellSize(boxes, `This downloads Python, ${drawing.size}, which your browser then keeps.`, drawing);
  if (canMark && forms.length) marking.ask().catch(() => {}); // a check would say what went wrong
  else tellSize(forms, `The first check downloads Python, ${marking.size}, which your browser then keeps.`, marking);
}

function tellSize(places, text, python) {
  const notes = places.map((place) => place.querySelector(".response").appendChild(note(text)));
  python.onready = () => notes.forEach((each) => each.remove());
}
