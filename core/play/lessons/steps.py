"""The stops of a lesson. Between them the game is skipped, so a long game makes a short lesson."""

from dataclasses import dataclass, replace
from itertools import pairwise

from core.engine.playing.match import Match
from core.formats.record import GameRecord
from core.play.lessons.topics import Syllabus, Topic, voice_of

FIRST_MOVES = 5  # of the learner's, which they make whether or not a new rule comes up
FEW_KINDS = 4  # of move. In a game with no more, the learner makes each
SHORT_GAP = 3  # moves of the learner's between two stops, which they make sooner than skip
MOST_LINES = 4  # that tell what a move did


@dataclass(frozen=True)
class Step:
    position: int  # the moves that have been made
    topic: Topic | None = None
    happened: str = ""
    example: str = ""
    move: int | None = None  # that the learner is asked to make. With none, they only read
    later: bool = False  # moves were skipped to get here
    unmet: tuple[Topic, ...] = ()  # at the last step: the rules that did not come up


def _goal(syllabus: Syllabus, record: GameRecord) -> Step:
    names, seats = record.player_names, record.design.params.seats
    if len(record.people) == 1:
        who = f"You are {names[min(record.people)]}{', and bots play the others' if seats > 1 else ''}."
    else:
        who = "In this lesson you speak for everybody."
    return Step(0, Topic("The goal", f"{syllabus.goal} {who}"))


def _moves_to_make(match: Match, record: GameRecord, to_read: set[int], to_use: set[int]) -> set[int]:
    """The positions from which the learner moves, given those at which a rule is explained."""
    theirs = [position for position, seat in enumerate(match.actors) if seat in record.people]
    making = {*to_use, *theirs[:FIRST_MOVES], *(position for position in theirs if position + 1 in to_read)}
    firsts = {match.moves[position]: position for position in reversed(theirs)}
    making.update(firsts.values() if len(firsts) <= FEW_KINDS else ())
    for here, there in pairwise(sorted(to_read | making)):
        if there - here <= SHORT_GAP and set(range(here, there)) <= set(theirs):
            making.update(range(here, there))
    return making


def _what_happened(match: Match, record: GameRecord, position: int) -> str:
    return " ".join(line.text for line in match.lines(position, voice_of(record))[:MOST_LINES])


def steps_of(record: GameRecord) -> list[Step]:
    """A rule is explained before the learner's move that uses it, or else just after it has been seen at work."""
    syllabus, match = Syllabus(record.design), record.match()
    found, end = syllabus.occasions(match, record), len(record.moves)

    def about(id: str, position: int, happened: str = "") -> Step:
        return Step(position, syllabus.topics[id], happened, syllabus.teaching.examples.get(id, ""))

    to_read: dict[int, list[Step]] = {0: [_goal(syllabus, record), *(about(id, 0) for id in syllabus.first)]}
    to_use: dict[int, list[Step]] = {}
    for id, occasion in sorted(found.items(), key=lambda each: each[1]):
        if occasion.chosen:
            to_use.setdefault(occasion.move - 1, []).append(about(id, occasion.move - 1))
        else:
            to_read.setdefault(occasion.move, []).append(about(id, occasion.move, occasion.said))
    making = _moves_to_make(match, record, set(to_read), set(to_use))
    unseen = [about(id, end, "This rule did not come up in this game.") for id in syllabus.own if id not in found]
    to_read[end] = [*to_read.get(end, []), *unseen]

    steps: list[Step] = []
    for position in sorted({*to_read, *making, *(each + 1 for each in making)}):
        here, after_their_move = [*to_read.get(position, []), *to_use.get(position, [])], position - 1 in making
        if position in making:
            last = here.pop() if position in to_use else Step(position)
            here.append(replace(last, move=record.moves[position]))
        if not here and len(match.lines(position, voice_of(record))) <= 1:
            continue  # the step would only repeat the move that the learner has just made
        first, *rest = here or [Step(position)]
        if position and not first.happened and (after_their_move or not first.topic):
            first = replace(first, happened=_what_happened(match, record, position))
        here = [replace(first, later=bool(position) and not after_their_move), *rest]
        steps += here
    untold = syllabus.in_the_book - {*found, *syllabus.first}
    return [*steps, Step(end, unmet=tuple(topic for id, topic in syllabus.topics.items() if id in untold))]
