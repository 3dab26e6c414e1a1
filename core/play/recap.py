"""What came of a move, and of a run of moves, in a few lines of the game's own narration."""

from collections.abc import Sequence
from itertools import takewhile

from core.engine.contract.game import Line, Voice
from core.engine.playing.match import default_names
from core.play.shared import SharedMatch

SHORT_TURN = 3  # moves, such as a card, its target and a guess. The last makes little sense without the first


def outcome(shared: SharedMatch, step: int, eyes: int) -> list[Line]:
    """The lines of a move that are about whoever made it, up to where the game goes on to something else."""
    match, voice = shared.match, shared.voice_at(step, eyes)
    own = takewhile(lambda event: getattr(event, "seat", None) == match.actors[step - 1], match.heard(step, voice))
    return match.lines(step, voice)[: max(1, len(list(own)))]


def _between_players(shared: SharedMatch, step: int, eyes: int) -> set[int]:
    """The places of a move's lines in which one player does something to another."""
    names = default_names(shared.record.design.params.seats)
    lines = shared.match.lines(step, Voice(names, eyes))
    return {place for place, line in enumerate(lines) if sum(name in line.text for name in names) > 1}


def _start_of_turn(actors: Sequence[int], end: int) -> int | None:
    """The first move of the turn that ends with move `end`, unless that turn is a long one."""
    start = end
    while start > 1 and actors[start - 2] == actors[end - 1]:
        start -= 1
    return start if end - start < SHORT_TURN else None


def recap(shared: SharedMatch, first: int, eyes: int) -> list[Line]:
    """From move `first` on: all that came of that move, every major event, all that one player did to another, and
    how each seat's last turn ended, and began if it was short. A reply in the middle of another's turn is no turn."""
    actors, steps = shared.match.actors, range(first, shared.position + 1)
    between = {step: _between_players(shared, step, eyes) for step in steps}
    turn_ends, replying = {}, False
    for step in steps[1:]:
        if actors[step - 1] != actors[step - 2]:
            replying = not replying and bool(between[step - 1] and between[step])
        if not replying:
            turn_ends[actors[step - 1]] = step
    turn_starts = {_start_of_turn(actors, end) for end in turn_ends.values()}
    told = []
    for step in steps:
        kept = between[step]
        if step == first or step in turn_ends.values():
            own = range(len(outcome(shared, step, eyes)))
            kept = kept.union(own if step == first else own[-1:])
        if step in turn_starts and step not in turn_ends.values():
            kept = kept | {0}
        lines = shared.match.lines(step, shared.voice_at(step, eyes))
        told += [line for place, line in enumerate(lines) if place in kept or line.major]
    return told
