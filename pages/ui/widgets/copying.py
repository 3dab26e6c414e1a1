"""A button that copies a link, or hands it to a phone's own way of sending."""

from pathlib import Path

from pages.ui.widgets.elements import component

_button = component(Path(__file__).with_name("copy.js"))


def copy_button(link: str, message: str = "") -> None:
    """With a `message` to go with the link, it sends them where the browser can."""
    _button(key="copy-link", data={"link": link, "message": message})
