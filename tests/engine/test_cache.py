"""The compile cache, tried in processes of its own on a tiny package."""

import os
import subprocess
import sys

import pytest

from tests.browser.driver import ROOT

pytestmark = pytest.mark.deploy
HEAD = "from core.engine.machine.compiled import compiled\n"
CALLEE = HEAD + "@compiled\ndef answer() -> int:\n    return {}\n"
CALLER = HEAD + "from .callee import answer\n@compiled\ndef ask() -> int:\n    return answer()\n"


@pytest.fixture
def run(tmp_path):
    (tmp_path / "tiny").mkdir()
    (tmp_path / "tiny/caller.py").write_text(CALLER)

    def run(answer=1, meanwhile="pass", **variables):
        """Says whether the code was on disk, whether numba took it from there, and the answer."""
        (tmp_path / "tiny/callee.py").write_text(CALLEE.format(answer))
        env = {"PLAYBENCH_CACHE_DIR": str(tmp_path / "cache"), "PYTHONPATH": f"{tmp_path}{os.pathsep}{ROOT}"}
        script = f"from tiny.caller import ask; {meanwhile}; entry = ask.from_python\n"
        script += "print(entry.is_ready(), bool(entry.load().stats.cache_hits), ask())"
        command = [sys.executable, "-B", "-c", script]
        return subprocess.check_output(command, env=os.environ | env | variables, text=True, cwd=tmp_path).strip()

    return run


def test_the_cache_is_used_until_it_is_damaged_or_a_callee_or_bounds_checking_changes(run, tmp_path):
    assert [run(), run(NUMBA_CACHE_DIR=str(tmp_path / "theirs"))] == ["False False 1", "True True 1"]
    (stored,) = (tmp_path / "cache").glob("*/*")
    stored.write_bytes(stored.read_bytes()[:-200] + bytes(range(200)))
    assert [run(), run(22), run(22, NUMBA_BOUNDSCHECK="0")] == ["False False 1", "False False 22", "False False 22"]


def test_a_source_that_changes_under_a_running_process_leaves_no_stale_code(run):
    assert run(meanwhile=f"open('tiny/callee.py', 'w').write({CALLEE.format(22)!r})") == "False False 1"
    assert run(22) == "False False 22"


def test_a_cache_that_cannot_be_written_only_costs_time(run, tmp_path):
    assert run(PLAYBENCH_CACHE_DIR=str(tmp_path / "tiny/caller.py/below-a-file")) == "False False 1"
