"""Find a deal in which a given rule comes into play."""

import time

from core.engine.contract.design import Design
from core.engine.contract.game import Moment
from core.engine.machine.words import kind_of
from core.engine.playing.match import Match
from core.engine.playing.seating import Seating
from core.engine.running.runner import Work
from core.errors import InputError

MOST_DEALS, BATCH, MOST_SECONDS = 20_000, 100, 1.5


def find_moment(
    design: Design, moment: Moment, seed: int, start: int = 0, work: Work | None = None
) -> tuple[Match, int]:
    """A whole game from deal `start` on that has the moment, and the number of moves made before it."""
    if reason := moment.impossible(design.params):
        raise InputError(f"{moment.label} cannot happen under these settings: {reason}.")
    design = design.seated(moment.bot or design.game.probe)
    seating, deadline, tried = Seating(design), None, 0
    kind = kind_of(moment.event)
    while tried < MOST_DEALS and (deadline is None or time.monotonic() < deadline):
        (work or Work()).listen(0)
        if found := seating.find_event(kind, seed, start + tried, start + tried + BATCH):
            return Match(design, seed, found[0]).finish(), found[1]
        tried, deadline = tried + BATCH, deadline or time.monotonic() + MOST_SECONDS
    raise InputError(
        f"{moment.label} did not happen in {tried:,} deals under these settings, with {design.table_in_words}. "
        "It is very rare here, or impossible."
    )
