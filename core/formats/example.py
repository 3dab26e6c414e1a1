"""A few moves from a real game, and a picture of them, chosen for how much of the game they show."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from core.analysis.studies import studies_of
from core.engine.clauses.reporting import own_entries
from core.engine.contract.design import Design
from core.engine.contract.game import Line, Voice
from core.engine.playing.match import Match
from core.markup import Markup, tag

NAMES = ("Ada", "Ben", "Cleo", "Dev", "Eva", "Finn", "Gus")
FEWEST_MOVES = 4
GAMES, MOST_MOVES = 6, 300  # how far the search for an example goes
FEWEST_LINES, MOST_LINES = 7, 16
OWN_RULE = 5  # what it is worth to show one of the designer's rules, beside 1 for any other


class _Move(NamedTuple):
    actor: int
    lines: list[Line]
    leading_on: list[Line]  # what the rules then did by themselves to begin the next turn, such as a deal or a roll
    appeal: float  # of the position after it, as a picture


@dataclass(frozen=True)
class WorkedExample:
    told: list[str]  # move by move
    pictured: int  # how many of those had been made in the picture
    position: Match

    @property
    def names(self) -> tuple[str, ...]:
        return NAMES[: self.position.design.params.seats]

    @property
    def picture(self) -> Markup | None:
        match = self.position
        if not (draw := studies_of(match.game).looks.draw):
            return None
        return tag("div", tag("div", draw(match.design.params, match.view(), self.names)), class_="picture")


def _played(match: Match) -> list[_Move]:
    appeal, voice = studies_of(match.game).looks.appeal, Voice(NAMES[: match.design.params.seats])
    moves: list[_Move] = []
    while not match.over and len(moves) < MOST_MOVES:
        match.play(match.bot_move())
        lines = match.lines(len(match.moves), voice)
        actor = match.actors[-1]
        own = max((place + 1 for place, line in enumerate(lines) if NAMES[actor] in line.text), default=0)
        moves.append(_Move(actor, lines, lines[own:], 0 if match.over else appeal(match.view())))
    return moves


def _stretches(moves: list[_Move]) -> Iterator[range]:
    """Whole turns, as far as there is room."""
    for start, first in enumerate(moves):
        if start and first.actor == moves[start - 1].actor and any(each.actor != first.actor for each in moves):
            continue
        stop, lines = start + 1, len(first.lines)
        while stop < len(moves) and lines + len(moves[stop].lines) <= MOST_LINES:
            if lines >= FEWEST_LINES and stop - start >= FEWEST_MOVES and moves[stop].actor != moves[stop - 1].actor:
                break
            stop, lines = stop + 1, lines + len(moves[stop].lines)
        yield range(start, stop)


def _worth(moves: list[_Move], own: set[str]) -> float:
    lines = [line for move in moves for line in move.lines]
    rules = {line.rule for line in lines}
    misfit = max(FEWEST_LINES - len(lines), len(lines) - MOST_LINES, 0)
    misfit += max(FEWEST_MOVES - len(moves), 0)
    if moves[0].actor != 0:  # it reads best from the first player on
        misfit += 1
    variety = len(rules) - (len(lines) - len(rules)) / 3
    return variety + (OWN_RULE if rules & own else 0) + max(move.appeal for move in moves) - misfit


def worked_example(design: Design) -> WorkedExample:
    """The same every time, for the same rules."""
    table = next(iter(design.at_each_count().values())).seated(design.game.believable_bot)
    own, found = {entry.rule for entry in own_entries(table.params)}, []
    for index in range(GAMES):
        moves = _played(match := Match(table, 0, index))
        found += [(moves, each, match) for each in _stretches(moves)]
    if not found:
        return WorkedExample([], 0, Match(table))
    midgame = [(moves, each, match) for moves, each, match in found if not match.over or each.stop < len(moves)]
    moves, stretch, match = max(midgame or found, key=lambda each: _worth(each[0][each[1].start : each[1].stop], own))
    pictured = max(stretch, key=lambda place: (moves[place].appeal, place))
    before = moves[stretch.start - 1].leading_on if stretch.start else []
    steps = [before, *(moves[place].lines for place in stretch)]
    return WorkedExample(
        [" ".join(line.text for line in lines) for lines in steps if lines],
        sum(map(bool, steps[: pictured - stretch.start + 2])),
        Match(table, 0, match.index).replay(match.moves[: pictured + 1]),
    )
