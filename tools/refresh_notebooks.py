"""Run notebooks again and save their outputs, so that a diff shows only what really changed.

    python tools/refresh_notebooks.py [NOTEBOOK ...]

With no arguments it refreshes every notebook in course/ and source/.
"""

import argparse
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

ROOT = Path(__file__).resolve().parent.parent
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
EDITOR_STATE = ("collapsed", "execution", "scrolled")


def all_notebooks() -> list[Path]:
    return sorted([*ROOT.glob("course/*.ipynb"), *ROOT.glob("source/*/*.ipynb")])


def remove_noise(notebook: nbformat.NotebookNode) -> None:
    """Drop whatever differs between two runs, or between two people's machines."""
    notebook.metadata.update(kernelspec=KERNEL, language_info={"name": "python"})
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        for key in EDITOR_STATE:
            cell.metadata.pop(key, None)
        for output in cell.get("outputs", []):
            # A widget's id is random and dies with its kernel. Its still picture stays.
            output.get("data", {}).pop(WIDGET_VIEW, None)


def refresh(path: Path) -> bool:
    """Run one notebook in its own folder, and say whether the file changed."""
    before = path.read_text(encoding="utf-8")
    notebook = nbformat.reads(before, as_version=4)
    NotebookClient(
        notebook,
        kernel_name=KERNEL["name"],
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    remove_noise(notebook)
    after = nbformat.writes(notebook) + "\n"
    if after != before:
        path.write_text(after, encoding="utf-8", newline="\n")
    return after != before


def main() -> int:
    parser = argparse.ArgumentParser(description="Run notebooks again and save their outputs.")
    parser.add_argument("notebooks", nargs="*", type=Path, help="default: course/ and source/")
    status = 0
    for path in parser.parse_args().notebooks or all_notebooks():
        try:
            print(f"{path.name}: {'updated' if refresh(path) else 'unchanged'}")
        except (CellExecutionError, OSError, ValueError) as error:
            print(f"{path.name}: left as it was, because it did not run.\n{error}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
