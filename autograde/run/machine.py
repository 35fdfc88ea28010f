"""How a shell tells the judge that the grading machine lacks what the student's own has."""

from typing import Any

# Where the top of a path on a student's computer, or in Colab or Kaggle, may be.
ROOTS = "content|Users|home|root|tmp|var/tmp|kaggle|mnt|media|Volumes|g?drive|workspaces?"


def obstacle_output(text: str) -> dict[str, Any]:
    metadata = {"rsq": {"obstacle": text}}
    return {"output_type": "display_data", "data": {"text/plain": text}, "metadata": metadata}


def obstacle_in(output: dict[str, Any]) -> str | None:
    ours = output.get("metadata", {}).get("rsq")
    return str(ours["obstacle"]) if isinstance(ours, dict) and "obstacle" in ours else None
