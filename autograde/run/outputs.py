"""The boundary at which a cell's outputs become data of a known shape and bounded size."""

import re
from typing import Any

from ..support.limits import MB
from .job import Output

MOST_CHARACTERS = 100_000  # of printed text, for each cell
MOST_OUTPUTS = 500  # for each cell
CUT = "[Further output is left out.]"
WARNING = re.compile(r"^.*:\d+: \w*Warning: .*(\n  .*)?", re.MULTILINE)
FAILURE = re.compile(r"^(FAILED \((failures|errors)=|Traceback \(most recent call).*", re.MULTILINE)

Displays = dict[str, list[Output]]  # a notebook's outputs that can be updated, by display id


def is_a_report(output: Output) -> bool:
    """Say whether the output is what a check observed, which is meant for the judge."""
    return any(kind.startswith("application/vnd.rsq.") for kind in output.get("data", ()))


def gist_of(stderr: str) -> str:
    """Gives the line that counts most against a test: a failure, a message or else a warning."""
    failure = FAILURE.search(stderr)
    text = failure[0] if failure else WARNING.sub("", stderr).strip() or stderr
    return text.partition("\n")[0][:1000] + "\n" if text else ""


def shortened(output: Output) -> Output:
    """Make a small stand-in for an output, which is judged as the original would be."""
    if output["output_type"] == "error":
        lines = [line[:300] for line in output["traceback"][-40:]]
        name, message = output["ename"][:100], output["evalue"][:1000]
        return {**output, "ename": name, "evalue": message, "traceback": lines}
    text = str(output["data"].get("text/plain", ""))
    return {**output, "data": {"text/plain": text if len(text) < 1000 else CUT}, "metadata": {}}


class CellOutputs:
    def __init__(self, room: float, displays: Displays | None = None) -> None:
        self.outputs: list[Output] = []
        self.room = self._room_at_start = room  # in bytes
        self._displays = {} if displays is None else displays
        self._sizes: dict[str, int] = {}  # what this cell's updates take up, by display id
        self._clears_at_next_output = False
        self._printed = 0
        self._cut = False
        self._stderr = ""  # all of it, or else its gist and its end
        self._observed: list[Output] = []  # a check's report that came when the cell was full

    def print(self, name: str, text: str) -> None:
        self._clear_if_waiting()
        kept = text[: max(0, int(min(MOST_CHARACTERS - self._printed, self.room)))]
        self._printed += len(kept)
        self.room -= len(kept)
        if self.outputs and self.outputs[-1].get("name") == name:
            self.outputs[-1]["text"] += kept
        elif len(self.outputs) >= MOST_OUTPUTS:
            kept = ""
        elif kept:
            self.outputs.append({"output_type": "stream", "name": name, "text": kept})
        self._cut |= kept != text
        if name == "stderr":
            self._stderr += text
            if len(self._stderr) > MOST_CHARACTERS:
                *_, end = re.finditer(r"\n(?=\S)|^", self._stderr)  # never inside a warning
                self._stderr = gist_of(self._stderr[: end.end()]) + self._stderr[end.end() :][:1000]

    def add(self, sent: Any, size: int) -> None:
        """Raises KeyError, TypeError or AttributeError if `sent` is no output."""
        kind = sent["output_type"]
        if kind == "stream":
            return self.print("stderr" if sent["name"] == "stderr" else "stdout", str(sent["text"]))
        output = _error(sent) if kind == "error" else _bundle(sent)
        self._clear_if_waiting()
        if "display_id" in sent:
            self.update(sent, size)
        if size <= self.room and len(self.outputs) < MOST_OUTPUTS:
            if "display_id" in sent:
                self._displays.setdefault(str(sent["display_id"]), []).append(output)
            self.room -= size
            self.outputs.append(output)
            return
        if is_a_report(output) and size <= self._room_at_start + MB:
            self._observed = [output]  # the judge reads the last
            return
        self._cut = True
        decides_a_mark = output["output_type"] != "display_data"
        if decides_a_mark and all(kept["output_type"] != kind for kept in self.outputs):
            self.outputs.append(shortened(output))

    def update(self, sent: Any, size: int) -> None:
        """Replace what was displayed under the same id, in this cell or an earlier one."""
        key, new = str(sent["display_id"]), _bundle(sent)
        shown = self._displays.get(key, [])
        more = size * len(shown) - self._sizes.get(key, 0)
        if more > self.room:
            self._cut = True
            return
        self.room -= more
        self._sizes[key] = size * len(shown)
        for output in shown:
            output.update(data=new["data"], metadata=new["metadata"])

    def clear(self, wait: bool = False) -> None:
        self._clears_at_next_output = wait
        if wait:
            return
        cleared = {id(output) for output in self.outputs}
        for shown in self._displays.values():
            shown[:] = [output for output in shown if id(output) not in cleared]
        self.outputs = [out for out in self.outputs if out["output_type"] == "error"]
        self.room = self._room_at_start - sum(self._sizes.values())
        self._printed, self._cut, self._stderr = 0, False, ""

    def _clear_if_waiting(self) -> None:
        if self._clears_at_next_output:
            self.clear()

    def finish(self, error: Output | None = None) -> list[Output]:
        """`error` is the true reason that the cell stopped, and replaces any other."""
        self.outputs += self._observed
        if self._cut:  # what is left of stderr could be judged otherwise than the whole
            self.outputs = [o | {"name": "stdout"} if "name" in o else o for o in self.outputs]
            ends = {"stdout": f"\n{CUT}\n", "stderr": gist_of(self._stderr)}
            self.outputs += [
                {"output_type": "stream", "name": name, "text": text}
                for name, text in ends.items()
                if text
            ]
        if error:
            return [*(out for out in self.outputs if out["output_type"] != "error"), error]
        return self.outputs


def _error(sent: Any) -> Output:
    lines = [str(line) for line in sent["traceback"]]
    name, message = str(sent["ename"]), str(sent["evalue"])
    return shortened({"output_type": "error", "ename": name, "evalue": message, "traceback": lines})


def _bundle(sent: Any) -> Output:
    kind = "execute_result" if sent["output_type"] == "execute_result" else "display_data"
    data = {m: v for m, v in sent["data"].items() if isinstance(v, str) or m.endswith("json")}
    metadata = sent["metadata"] if isinstance(sent["metadata"], dict) else {}
    return {"output_type": kind, "data": data, "metadata": metadata}
