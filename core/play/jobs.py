"""Work at a table that may take a while. It runs on a copy of the match, so any thread can do it or give it up."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from core.analysis.coach import Advice, Coach
from core.engine.contract.design import Design
from core.engine.running.runner import Work
from core.play.shared import SharedMatch

Until = Literal["one move", "a person's turn", "the end"]


@dataclass(frozen=True)
class Job:
    label: str  # what the table says meanwhile
    run: Callable[[Work], Any]
    finish: Callable[[Any], None]  # takes what `run` found, in the thread that owns the table
    quick: bool = False  # over in a few milliseconds, and so not worth counting or cancelling

    def now(self) -> None:
        self.finish(self.run(Work()))


def _quick(design: Design) -> bool:
    return all(each.bot.cheap for each in design.choices)


def playing_on(shared: SharedMatch, until: Until) -> Job:
    """Follow the record while it lasts, and then let the bot in each seat choose."""
    match, record, start = shared.match.fork(), shared.record, shared.position

    def choice() -> int:
        plain = match.game.plain_move
        among_people = record.people and until != "the end"
        return plain if among_people and plain is not None and plain in match.legal() else match.bot_move()

    def run(work: Work) -> list[int]:
        while not match.over and not (until == "a person's turn" and match.actor in record.people):
            work.listen(0)
            made = len(match.moves)
            match.play(record.moves[made] if made < len(record.moves) else choice())
            if until == "one move":
                break
        return match.moves[start:]

    return Job(
        "Playing to the end" if until == "the end" else "The bots are thinking",
        run,
        lambda moves: shared.submit_all(moves, start),
        _quick(record.design) or (until == "one move" and not shared.at_the_tip),
    )


def coaching(shared: SharedMatch, keep: Callable[[list[Advice]], None]) -> Job:
    match = shared.match.fork()
    return Job("The coach is thinking", lambda work: Coach(match.design).advise(match), keep)
