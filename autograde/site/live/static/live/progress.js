// The front page: which exercises are solved, and where to carry on.
import { forgetAll, lastPlace, pageAt, recall } from "./memory.js";

export function showProgress(panel) {
  const start = panel.querySelector("a.button");
  const clear = panel.querySelector("button");
  const total = panel.querySelector("[role=status]");
  const first = { href: start.href, textContent: start.textContent };

  function show() {
    const lessons = [...document.querySelectorAll(".card.lesson")].map(showCard);
    const last = lastPlace();
    const at = lessons.findIndex(({ page }) => page === last?.page);
    const sum = (count) => lessons.reduce((all, lesson) => all + lesson[count], 0);
    clear.hidden = !last;
    document.documentElement.classList.toggle("begun", Boolean(last));
    total.textContent = last && sum("count") ? `You have solved ${sum("solved")} of ${sum("count")} exercises.` : "";
    Object.assign(start, first);
    if (at < 0) return;
    const isOpen = (lesson) => !lesson.count || lesson.solved < lesson.count;
    const next = [...lessons.slice(at), ...lessons].find(isOpen);
    if (!next) return;
    start.href = next.link.href + (next === lessons[at] ? `#${last.id}` : "");
    start.textContent = `Carry on: ${next.link.textContent}`;
  }

  clear.onclick = () => {
    forgetAll();
    show();
    total.textContent = "Your progress is cleared. Your notebooks are as they were.";
    start.focus();
  };
  addEventListener("storage", show);
  addEventListener("pageshow", show);
  show();
}

function showCard(card) {
  const link = card.querySelector("a");
  const page = pageAt(link.href);
  const marks = [...card.querySelectorAll(".marks a")];
  const solved = marks.filter((mark) => {
    const { isSolved = false } = recall(decodeURIComponent(mark.hash.slice(1)), page);
    mark.classList.toggle("solved", isSolved);
    mark.textContent = isSolved ? "✓" : "";
    mark.title = mark.ariaLabel = `${mark.dataset.name}: ${isSolved ? "solved" : "not solved yet"}`;
    return isSolved;
  }).length;
  return { link, page, solved, count: marks.length };
}
