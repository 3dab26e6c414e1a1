"""The compile cache, tried in processes of its own on a tiny package."""

import os
import subprocess
import sys

import pytest

from tests.browser.driver import ROOT

pytestmark = pytest.mark.deploy
CALLEE = "from core.engine.compiled import compiled\n@compiled\ndef answer() -> int:\n    return {}\n"
CALLER = (
    "from core.engine.compiled import compiled\nfrom tiny.callee import answer\n@compiled\ndef ask() -> int:\n    "
    "return answer()\n"
)
SCRIPT = "from core.engine.compiled import is_ready; from tiny.caller import ask; print(is_ready(ask), ask())"


@pytest.fixture
def run(tmp_path):
    (tmp_path / "tiny").mkdir()
    (tmp_path / "tiny/caller.py").write_text(CALLER)

    def run(answer=1, **variables):
        (tmp_path / "tiny/callee.py").write_text(CALLEE.format(answer))
        env = {"PLAYBENCH_CACHE_DIR": str(tmp_path / "cache"), "PYTHONPATH": f"{tmp_path}{os.pathsep}{ROOT}"}
        return subprocess.check_output(
            [sys.executable, "-c", SCRIPT], env=os.environ | env | variables, text=True
        ).strip()

    return run


def test_the_cache_is_used_until_a_callee_or_bounds_checking_changes_or_it_is_damaged(run, tmp_path):
    assert [run(), run(), run(22)] == ["False 1", "True 1", "False 22"]
    (stored,) = (tmp_path / "cache").glob("*/*")
    stored.write_bytes(stored.read_bytes()[:-200] + bytes(range(200)))
    assert [run(22), run(22, NUMBA_BOUNDSCHECK="0")] == ["False 22", "False 22"]


def test_a_cache_that_cannot_be_written_only_costs_time(run, tmp_path):
    assert run(PLAYBENCH_CACHE_DIR=str(tmp_path / "tiny/caller.py/below-a-file")) == "False 1"
