"""Scripts and style sheets that the browser fetches once, from an address of Streamlit's own.

Some hosts let no other address through. Streamlit serves the folder of a declared component, so one is declared, and
never drawn, for a scratch folder that holds these files and nothing else.
"""

import hashlib
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from streamlit.components.v1 import declare_component

_scratch = TemporaryDirectory(prefix="playbench-", ignore_cleanup_errors=True)


@cache
def _joined(files: tuple[Path, ...]) -> Path:
    """Named by its content, so that a browser never keeps an old one."""
    content = b"\n".join(file.read_bytes() for file in files)
    path = Path(_scratch.name, f"{files[0].stem}-{hashlib.sha256(content).hexdigest()[:12]}{files[0].suffix}")
    path.write_bytes(content)
    return path


def served(*files: Path) -> str:
    """The address of these files joined into one. It is relative to a page, so that it holds behind any prefix."""
    return f"component/{declare_component('files', path=_scratch.name).name}/{_joined(files).name}"
