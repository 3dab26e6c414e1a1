"""Installed outside the checkout, read-only: from a built wheel, and from a git address."""

import json
import os
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.driver import ROOT, Server, visit

pytestmark = pytest.mark.deploy
UV = os.environ.get("UV", "uv")


def run(*command, cwd):
    return subprocess.run(list(map(str, command)), cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_playbench_simulates_and_serves(source, browser, tmp_path):
    requirement = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(UV, "build", "--quiet", "--out-dir", tmp_path, cwd=ROOT)
        (requirement,) = tmp_path.glob("*.whl")
        assert {name.split("/")[0].split("-")[0] for name in zipfile.ZipFile(requirement).namelist()} == {
            "core",
            "playbench",
        }
    python = tmp_path / "env/bin/python"
    run(UV, "venv", "--quiet", "--python", os.path.realpath(sys.executable), "env", cwd=tmp_path)
    run(UV, "pip", "install", "--quiet", "--python", python, requirement, cwd=tmp_path)
    (package,) = tmp_path.glob("env/lib/*/site-packages/core")
    run("chmod", "-R", "a-w", package, cwd=tmp_path)
    files = {path for path in package.rglob("*") if path.suffix != ".pyc" and path.is_file()}

    found = run(python.with_name("playbench"), "simulate", "worrywart", "--games", 100, "--json", cwd=tmp_path)
    assert json.loads(found)["games"] == 100
    with Server(python=str(python), cwd=tmp_path) as server:
        page = visit(browser.new_page(), f"{server.url}/worrywart")
        expect(page.locator(".chart").first).to_be_visible()
        expect(page.get_by_test_id("stApp")).to_have_css("background-color", "rgb(252, 250, 246)")  # its own theme
        page.close()
    assert files == {path for path in package.rglob("*") if path.suffix != ".pyc" and path.is_file()}
    run("chmod", "-R", "u+w", package, cwd=tmp_path)


def test_a_plain_uv_sync_installs_no_tools():
    """Community Cloud installs what it does."""
    listed = run(UV, "export", "--frozen", "--no-hashes", cwd=ROOT)
    assert "streamlit==" in listed
    assert [tool for tool in ("playwright", "mypy", "dask", "pytest") if f"{tool}==" in listed] == []


def test_the_lowest_version_of_every_dependency_works(tmp_path):
    python = tmp_path / "env/bin/python"
    run(UV, "venv", "--quiet", "--python", os.path.realpath(sys.executable), "env", cwd=tmp_path)
    lowest = ["--resolution", "lowest-direct", "-r", "pyproject.toml", "--extra", "cluster", "--group", "dev"]
    run(UV, "pip", "install", "--quiet", "--python", python, *lowest, cwd=ROOT)
    users = ["tests/cli", "tests/formats", "tests/pages/test_pages.py", "tests/engine/test_cluster.py"]
    options = ["-q", "-m", "not slow", "-p", "no:cacheprovider", "--basetemp", tmp_path / "tests"]
    done = subprocess.run([python, "-m", "pytest", *options, *users], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr[-2000:]
