// What each of the marker's actions does to a mark: { items, points, note, again }.

export const sameMark = (a, b) => signature(a) === signature(b);
export const signature = (m) => JSON.stringify([[...m.items].sort(), m.points, m.note, m.again]);

/** Shown before the server has answered. Null is unmarked, which is not a zero. */
export function score(mark, rubric) {
  if (mark.points !== null) return mark.points;
  const ticked = rubric.items.filter((item) => mark.items.includes(item.id));
  if (!ticked.length) return null;
  return Math.min(Math.max(sum(ticked), 0), rubric.out_of);
}

/** An item worth full marks is an alternative to the others that earn points. */
export function toggled(mark, rubric, item) {
  const points = item.points ? null : mark.points;
  if (mark.items.includes(item.id)) {
    return { ...mark, points, items: mark.items.filter((id) => id !== item.id) };
  }
  const clashes = (other) =>
    Math.min(item.points, other.points) > 0 && Math.max(item.points, other.points) >= rubric.out_of;
  return { ...mark, points, items: [...ticked(mark, rubric, (other) => !clashes(other)), item.id] };
}

export function full(mark, rubric) {
  const whole = rubric.items.find((item) => item.points >= rubric.out_of);
  const items = whole ? [whole] : rubric.items.filter((item) => item.points > 0);
  if (sum(items) !== rubric.out_of) return { ...mark, items: [], points: rubric.out_of };
  return { ...mark, items: items.map((item) => item.id), points: null };
}

export const zero = (mark, rubric) => ({
  ...mark,
  items: ticked(mark, rubric, (item) => item.points <= 0),
  points: 0,
});

const ticked = (mark, rubric, keep) =>
  rubric.items.filter((item) => mark.items.includes(item.id) && keep(item)).map((item) => item.id);

const sum = (items) => Number(items.reduce((total, item) => total + item.points, 0).toFixed(6));
