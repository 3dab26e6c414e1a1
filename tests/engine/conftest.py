import pytest

from core.engine.sharing import host


@pytest.fixture
def container(tmp_path, monkeypatch):
    """Pretend to be in the control group /pod/app, with these files."""

    def container(files):
        for name, text in {"membership": "0::/pod/app", **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")
        monkeypatch.setattr(host, "CGROUPS", tmp_path)
        monkeypatch.setattr(host, "MEMBERSHIP", tmp_path / "membership")

    return container
