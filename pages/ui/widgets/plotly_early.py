"""Have the browser load Plotly while the server gets a first page ready. Importing this loads no game."""

from pathlib import Path

from core.formats.vendor import PLOTLY
from pages.ui.widgets.elements import component
from pages.ui.widgets.served import served

LOADER = Path(__file__).with_name("plotly_loader.js")
_mount = component(Path(__file__).with_suffix(".js"), LOADER)


def load_plotly_early() -> None:
    _mount(key="plotly-early", data={"source": served(PLOTLY)})
