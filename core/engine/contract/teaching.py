"""What a game tells the maker of lessons (`core.play.lessons`)."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from core.engine.contract.events import Event


@dataclass(frozen=True)
class Teaching:
    """The ids are of the booklet's paragraphs, or of rulings. With no `topics`, a line of the log brings up its own."""

    first: tuple[str, ...] = ()  # the paragraphs that a player needs before anything happens
    topics: Mapping[type[Event], tuple[str, ...]] = field(default_factory=dict)  # and those that an event brings up
    examples: Mapping[str, str] = field(default_factory=dict)  # by paragraph
    openings: tuple[str, ...] = ()  # of the story, in a game that has one
