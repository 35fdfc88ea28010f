// What each of the marker's actions does to a mark: its ticked items, and any typed points.

/** Alternatives exclude each other. So do an item worth full marks and others that earn points. */
export function toggled(mark, rubric, item) {
  const points = item.points || item.alternative ? null : mark.points;
  if (mark.items.includes(item.id)) {
    return { points, items: mark.items.filter((id) => id !== item.id) };
  }
  const excludes = (other) =>
    (item.alternative && other.alternative) ||
    (Math.min(item.points, other.points) > 0 &&
      Math.max(item.points, other.points) >= rubric.out_of);
  const others = ticked(mark, rubric).filter((other) => !excludes(other));
  return { points, items: ids([...others, item]) };
}

/** Full marks are set outright, so that no edit of the rubric takes them away. */
export const full = (_, rubric) => ({ items: ids(best(rubric)), points: rubric.out_of });

export function zero(mark, rubric) {
  const kept = ticked(mark, rubric).filter((item) => item.points <= 0);
  const verdicts = rubric.items.filter((item) => item.alternative && item.points <= 0);
  // Of several ways to be wrong, only the marker knows which this is.
  const verdict = verdicts.length === 1 ? verdicts : [];
  return { items: ids(new Set([...kept, ...verdict])), points: 0 };
}

/** Copy another answer's mark, without its comment. */
export const copied = (mark, rubric) => ({ items: ids(ticked(mark, rubric)), points: mark.points });

export const ticked = (mark, rubric) => rubric.items.filter(({ id }) => mark.items.includes(id));

/** Add up the mark. Null means unmarked, which is not a zero. */
export function score(mark, rubric) {
  const items = ticked(mark, rubric);
  return mark.points ?? (items.length ? Math.min(Math.max(sum(items), 0), rubric.out_of) : null);
}

/** Return a warning if the best answer's items do not come to the question's points. */
export function mismatch(rubric) {
  const [most, { out_of }] = [sum(best(rubric)), rubric];
  if (most === out_of) return "";
  const start = `The items add up to ${most}, but the question is out of ${out_of}.`;
  return `${start} ${most < out_of ? `Full marks still gives ${out_of}.` : `A mark stops there.`}`;
}

function best({ items, out_of }) {
  const earning = items.filter((item) => item.points > 0).sort((a, b) => b.points - a.points);
  if (earning[0]?.points >= out_of) return [earning[0]];
  const alternative = earning.find((item) => item.alternative);
  return earning.filter((item) => !item.alternative || item === alternative);
}

const ids = (items) => [...items].map((item) => item.id);
const sum = (items) => Number(items.reduce((total, item) => total + item.points, 0).toFixed(6));
