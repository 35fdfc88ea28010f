import json
import sys
from types import ModuleType

import pytest

from rsq_helpers import changed_id, grader
from rsq_helpers.check import calls, figures, session
from rsq_helpers.marking.wire import unpacked


@pytest.fixture
def notebook(monkeypatch):
    """The variables of a student's fresh notebook."""
    main = ModuleType("__main__")
    monkeypatch.setitem(sys.modules, "__main__", main)
    monkeypatch.setattr(session, "_checks_run", {})
    monkeypatch.setattr(calls, "_hidden_inputs", {})
    monkeypatch.setattr(figures, "_figures", {})
    changed_id._read.cache_clear()
    monkeypatch.delenv("NBGRADER_EXECUTION", raising=False)
    return vars(main)


@pytest.fixture
def observed(notebook, monkeypatch):
    """Runs a check as a grader does, and returns what it reports to the judge."""

    def observe(check, name, *arguments, **options):
        reports = []
        with monkeypatch.context() as patch:
            patch.setenv("NBGRADER_EXECUTION", "autograde")
            patch.setattr("IPython.display.publish_display_data", reports.append)
            with pytest.raises(session.CheckFailed, match="not judged"):
                check(name, *arguments, **options)
        (report,) = reports
        seen = json.loads(json.dumps(report[grader.OBSERVATION], allow_nan=False))
        return seen | {"value": unpacked(seen["value"])} if "value" in seen else seen

    return observe
