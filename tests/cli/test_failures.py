"""Full disks, unwritable paths and Ctrl-C lose no file and print no traceback."""

import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from core.cli import main
from core.cli.saving import saving

resource = pytest.importorskip("resource", reason="needs POSIX signals and limits")
PLAYBENCH = [sys.executable, "-m", "core.cli"]


@pytest.fixture
def old(tmp_path):
    """A file that must come through whole, with nothing left beside it."""
    (path := tmp_path / "old.txt").write_text("old")
    yield path
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_saving_streams_through_a_link_and_keeps_the_mode(tmp_path):
    (target := tmp_path / "target").write_text("old")
    target.chmod(0o640)
    (link := tmp_path / "link").symlink_to(target)
    with saving(link) as write:
        write("é")
        write(b"!")
        assert target.read_text() == "old"
    assert (target.read_bytes(), target.stat().st_mode & 0o777, link.is_symlink()) == ("é!".encode(), 0o640, True)


@pytest.mark.parametrize("line", ["export worrywart games -o", "sweep worrywart --vary mercy=0|2 --csv"])
@pytest.mark.parametrize("path", ["missing/out.csv", "."])
def test_an_unwritable_path_is_reported_before_the_work(line, path, tmp_path, monkeypatch, capsys):
    for module in ("files", "experiments"):
        monkeypatch.setattr(f"core.cli.{module}.progress_bar", lambda quiet: pytest.fail("the work began"))
    assert main([*line.split(), str(tmp_path / path)]) == 2
    assert capsys.readouterr().err.startswith("Cannot write")


def test_refused_work_leaves_the_old_file(old):
    assert main(["export", "worrywart", "stacks", "-o", str(old)]) == 2


def test_a_disk_that_fills_leaves_the_old_file(old, capsys):
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    assert main(["link", "worrywart"]) == 0  # imports may write bytecode
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, usual[1]))
    try:
        code = main(["export", "worrywart", "design", "-o", str(old)])
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert (code, capsys.readouterr().err) == (2, "Cannot write 'old.txt': File too large.\n")


@pytest.mark.deploy
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_output_to_a_full_disk_is_one_line():
    with open("/dev/full", "w") as full:
        done = subprocess.run([*PLAYBENCH, "link", "worrywart"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "Cannot go on: No space left on device.\n")


def test_ctrl_c_during_start_up_is_quiet():
    command = [sys.executable, "-X", "importtime", *PLAYBENCH[1:], "simulate", "worrywart"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if "numpy" in line)
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == 130


@pytest.mark.deploy
def test_ctrl_c_during_an_export_leaves_the_old_file(old):
    command = [*PLAYBENCH, "export", "worrywart", "games", "--games", "5000000", "-o", old]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        while len(list(old.parent.iterdir())) < 2 and process.poll() is None:
            time.sleep(0.05)
        time.sleep(0.3)
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == ("", 130)


@pytest.mark.parametrize("refused", ["open", "replace"])  # it was open from the start, or was opened during the work
def test_a_file_that_excel_holds_open_is_named_as_that(refused, old, monkeypatch, capsys):
    usual = getattr(Path, refused)

    def as_on_windows(path, *arguments, **options):
        if old in (path, *arguments):
            raise PermissionError(13, "Access is denied")
        return usual(path, *arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Path, refused, as_on_windows)
        assert main(["export", "vesuvio", "stacks", "-o", str(old)]) == 2
    assert "open in another program, such as Excel. Close it" in capsys.readouterr().err
