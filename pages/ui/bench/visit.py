"""How a visitor came, and with what browser."""

from dataclasses import dataclass, field


@dataclass
class Arrival:
    query: list[tuple[str, str]] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # with the link
    notice: str = ""  # about their stored work
    from_link: bool = False
    resumed: bool = False  # they had been on this link before, in this tab
    tab: str = ""  # that the address names, and nothing else, as the home page's links do


@dataclass
class Browser:
    """What it has told of itself."""

    address: str = "http://localhost:8501"  # of the app
    narrow: bool = False  # the sidebar covers the page
    trouble: str = ""  # with its storage: "full" or "blocked"
    heard: int = 0  # the number of its last message
