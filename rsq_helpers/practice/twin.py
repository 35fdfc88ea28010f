"""A twin: a practice question of an assignment's kind, as a student meets it in a notebook."""

from dataclasses import dataclass

from rsq_helpers.marking import Verdict
from rsq_helpers.practice.problem import Problem


class Text(str):
    """This is Markdown that a notebook shows as such."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_markdown_(self) -> str:
        return str(self)


@dataclass(frozen=True, repr=False)
class Twin:
    prompt: str
    problem: Problem
    working: str
    solution: str  # Python that sets `answer`

    def check(self, answer: object) -> Verdict:
        """Say whether the answer is right. If not, name the slip and what to reread."""
        return self.problem.check(answer)

    def worked_answer(self) -> Text:
        """Show every step, with this question's numbers."""
        return Text(f"{self.working}\n\n```python\n{self.solution}\n```")

    def __repr__(self) -> str:
        return self.prompt

    def _repr_markdown_(self) -> str:
        return self.prompt
