"""How a seat is shown, at the table and on paper."""

from core.markup import Markup, tag

SEAT_COLOURS = ("#1a669f", "#b34700", "#00795a", "#9c4a7c", "#5b5bb5", "#7a6400", "#4d5560")


def badge(seat: int, name: str) -> Markup:
    """A seat's number, colour and name."""
    number = tag("i", seat + 1, style=f"background:{SEAT_COLOURS[seat]}", aria_hidden="true")
    return tag("span", number, tag("bdi", name), class_="who")
