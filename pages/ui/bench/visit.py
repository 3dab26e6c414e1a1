"""How a visitor came, and with what browser."""

from dataclasses import dataclass, field

from core.formats.link import Returned, Scene

ARRIVING = "arriving file"  # in the session, after a game's name: a file that its page is to open


@dataclass
class Arrival:
    query: list[tuple[str, str]] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # with the link
    notice: str = ""  # about their stored work
    from_link: bool = False
    resumed: bool = False  # they had been on this link before, in this tab
    tab: str = ""  # that the address names, and nothing else, as the home page's links do
    welcomed: Scene | None = None  # what a link that opens on a welcome holds
    returned: Returned | None = None  # a game that a player has sent back
    filed: str = ""  # what came of filing it
    page: str = ""  # of a designer's own game, as the browser had it stored


@dataclass
class Browser:
    """What it has told of itself."""

    address: str = "http://localhost:8501"  # of the app
    narrow: bool = False  # the sidebar covers the page
    trouble: str = ""  # with its storage: "full" or "blocked"
    heard: int = 0  # the number of its last message
