// One question's answers, as a list of stops. A stop is the students who are marked together.

import { ask, askWhenSaved, inTurn } from "./api.js";
import { score, signature } from "./mark.js";

const setApart = new Set(); // the question and student of each answer taken out of its group

export class Pile {
  static async load(question) {
    return new Pile(await askWhenSaved("question", { question }));
  }

  constructor(question) {
    Object.assign(this, question); // as `question_view` sends it
    this.members = new Map(this.groups.flatMap((g) => g.members).map((m) => [m.student, m]));
    for (const member of this.members.values()) member.saved = member.mark;
    this.regroup();
  }

  /** Those who already have different marks part, so that none is replaced unseen. */
  regroup() {
    this.stops = this.groups.flatMap(({ pattern, members }) => {
      const parts = Map.groupBy(members, (member) =>
        setApart.has(`${this.id} ${member.student}`)
          ? member
          : `${signature(member.mark)} ${member.extra}`,
      );
      return [...parts.values()].map((part) => ({ pattern, members: part }));
    });
  }

  setApart(students) {
    for (const student of students) setApart.add(`${this.id} ${student}`);
    this.regroup();
  }

  stopOf(student) {
    const member = this.members.get(student);
    return this.stops.find((stop) => stop.members.includes(member));
  }

  isMarked({ mark, blank, auto }) {
    return !mark.again && (score(mark, this.rubric) !== null || (blank && auto !== null));
  }

  get left() {
    return [...this.members.values()].filter((member) => !this.isMarked(member)).length;
  }

  /** The first after this stop, going round to the start if need be. */
  nextUnmarked(stop) {
    const at = this.stops.indexOf(stop) + 1;
    const onward = [...this.stops.slice(at), ...this.stops.slice(0, at)];
    return onward.find((each) => !this.isMarked(each.members[0]));
  }

  view(stop) {
    const students = stop.members.map((member) => member.student);
    stop.view ??= ask("answer", { question: this.id, students }).catch((error) => {
      stop.view = null;
      throw error;
    });
    return stop.view;
  }

  /** The marks change at once, and change back if the server turns them down. */
  save(members, mark) {
    for (const member of members) member.mark = mark;
    return inTurn(async () => {
      const unsaved = members.filter((member) => member.mark !== member.saved);
      if (!unsaved.length) return; // an earlier turn carried this change too
      const marks = unsaved.map(({ student, version, mark }) => ({ student, version, mark }));
      try {
        const body = { question: this.id, rubric: this.rubric.version, marks };
        const saved = await ask("save-marks", body);
        unsaved.forEach((member, at) => {
          const { version, from_formgrader } = saved[member.student];
          Object.assign(member, { version, from_formgrader, saved: marks[at].mark });
        });
      } catch (error) {
        for (const member of unsaved) member.mark = member.saved;
        throw error;
      }
    });
  }

  saveRubric(seen, items) {
    const body = { question: this.id, rubric: seen, items };
    return inTurn(() => ask("save-rubric", body));
  }
}
