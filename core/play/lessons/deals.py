"""Choose the game that teaches a design best: the main rules and the designer's own all come up, and early."""

from collections.abc import Iterator
from dataclasses import replace

from core.engine.clauses.records import Fired, Modified
from core.engine.contract.design import Design
from core.engine.machine.words import kind_of
from core.engine.playing.match import Match
from core.engine.playing.seating import Seating
from core.engine.running.runner import Work
from core.formats.example import NAMES
from core.formats.record import GameRecord
from core.play.lessons.topics import Occasion, Syllabus

MOST_DEALS, MOST_MOVES = 40, 5000  # that are looked through; and as many again for a rule that has not come up
SEARCHED = 300  # deals of each bot's, in compiled code, for one in which a house rule is at work
OWN_RULE, CHANGED_RULE = 6, 2  # what showing one is worth, beside 1 for any other
ONLY_WATCHED = 0.6  # the share of that, if it happens only to other players
NOT_CHOSEN = 0.85  # and if it happens to the learner, but not as a move that they make
EARLY = 8  # moves for each seat


def _usual_deals(design: Design) -> Iterator[Match]:
    return (Match(design.seated(design.game.believable_bot), 0, index) for index in range(MOST_DEALS))


def _deals_with_house_rules(design: Design) -> Iterator[Match]:
    """Some rules need luck, and some a way of playing that the usual bots do not have."""
    game = design.game
    bots = dict.fromkeys([game.believable_bot, *(bot.name for bot in game.bots if bot.cheap)])
    hunts = {(Seating(design.seated(bot)), kind_of(event)): 0 for bot in bots for event in (Fired, Modified)}
    while hunts:
        for (seating, kind), start in list(hunts.items()):
            if start < SEARCHED and (found := seating.find_event(kind, 0, start, SEARCHED)):
                hunts[seating, kind] = found[0] + 1
                yield Match(seating.design, 0, found[0])
            else:
                del hunts[seating, kind]


def _within_budget(deals: Iterator[Match], work: Work) -> Iterator[Match]:
    moves = 0
    for match in deals:
        work.listen(0)
        yield match.finish()
        if (moves := moves + max(len(match.moves), MOST_MOVES // MOST_DEALS // 2)) >= MOST_MOVES:
            return


def _worth(syllabus: Syllabus, found: dict[str, Occasion], seats: int) -> float:
    def worth(id: str, occasion: Occasion) -> float:
        weight = OWN_RULE if id in syllabus.own else CHANGED_RULE if syllabus.topics[id].designers else 1
        soon = 1 / (1 + occasion.move / (EARLY * seats))
        share = 1 if occasion.chosen else NOT_CHOSEN if occasion.theirs else ONLY_WATCHED
        return weight * share * (1 + soon)

    return sum(worth(*each) for each in found.items())


def lesson_game(design: Design, work: Work | None = None) -> GameRecord:
    """The same every time, for the same rules. The learner has the first seat, or all seats in a game of talk."""
    syllabus, seats, game = Syllabus(design), design.params.seats, design.game
    cast = GameRecord(
        design,
        frozenset(range(seats) if game.opens_with_talk else [0]),
        names=NAMES[:seats],
        openings=dict(enumerate(syllabus.teaching.openings[: seats - 1])),
        lesson=True,
    )

    def judged(deals: Iterator[Match]) -> list[tuple[Match, dict[str, Occasion]]]:
        return [(match, syllabus.occasions(match, cast)) for match in _within_budget(deals, work or Work())]

    def merit(each: tuple[Match, dict[str, Occasion]]) -> tuple[float, int]:
        return _worth(syllabus, each[1], seats), -len(each[0].moves)

    best = max(judged(_usual_deals(design)), key=merit)
    if set(syllabus.own) - set(best[1]):
        best = max([best, *judged(_deals_with_house_rules(design))], key=merit)
    return replace(cast, design=best[0].design, index=best[0].index, moves=tuple(best[0].moves))
