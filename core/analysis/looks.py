"""How a game looks in print."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Looks:
    """A picture fills a box of any size, so its style measures in `em`, of which the box is 32 wide."""

    draw: Callable[[Any, Any, Sequence[str]], Any] | None = None  # (params, the teacher's view, names) -> HTML
    appeal: Callable[[Any], float] = lambda view: 0.0  # how well a view shows the game, from 0 to about 10
    style: Path | None = None  # of a style sheet
    colour: str = "#1f4b43"  # of headings, and dark enough to carry white text
