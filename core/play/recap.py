"""What came of a move, and of a run of moves, in a few lines of the game's own narration."""

from itertools import takewhile

from core.engine.contract.game import Line, Voice
from core.engine.playing.match import Match


def outcome(match: Match, step: int, voice: Voice) -> list[Line]:
    """The lines of a move that are about whoever made it, up to where the game goes on to something else."""
    mover = match.actors[step - 1]
    own = takewhile(lambda event: getattr(event, "seat", None) == mover, match.heard(step, voice))
    return match.lines(step, voice)[: max(1, len(list(own)))]


def recap(match: Match, first: int, voice: Voice) -> list[Line]:
    """From move `first` on: all that came of that move, every major event, and how the last few turns ended."""
    told, last = [], len(match.moves)
    turn_ends = [
        step for step in range(first, last + 1) if step == last or match.actors[step] != match.actors[step - 1]
    ]
    latest = turn_ends[-(match.design.params.seats - 1 or 1) :]
    for step in range(first, last + 1):
        own = len(outcome(match, step, voice))
        kept = range(own) if step == first else [own - 1] * (step in latest)
        told += [line for place, line in enumerate(match.lines(step, voice)) if place in kept or line.major]
    return told
