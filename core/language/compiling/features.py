"""Choose the numbers that describe a page's decisions to the learner, the most telling first."""

from collections.abc import Mapping
from typing import NamedTuple

from core.engine.contract.learning import MAX_TRAITS
from core.language.compiling.compiler import Question
from core.language.compiling.layout import Layout, Spot
from core.language.compiling.values import NUMERIC
from core.language.running.codes import Kind, Look

MOST_FACTS = 48  # a decision costs the learner time in proportion to them
TABLE = -1  # as a feature's seat


class Feature(NamedTuple):
    look: Look
    place: int = 0
    seat: int = TABLE
    attribute: int = 0


def _attributes(layout: Layout, *kinds: Kind) -> list[int]:
    """Those in which cards differ, with `value` first."""
    names = [name for name, kind in layout.attributes.items() if kind in kinds and name != "text"]
    names = [name for name in names if len({dict(face).get(name) for face in layout.faces[1:]}) > 1]
    if "value" in names:
        names = sorted((name for name in names if name != "rank"), key=lambda name: name != "value")
    return [list(layout.attributes).index(name) for name in names]


def facts(layout: Layout, kinds: Mapping[int, Kind], questions: list[Question], changed: set[int]) -> list[Feature]:
    players, numbers = layout.declared.players, _attributes(layout, *NUMERIC)[:1] or _attributes(layout, Kind.WORD)[:1]
    counters, sizes, contents = [], [], []
    for seat in (TABLE, *range(players)):
        for place, spot in layout.counters.items():
            if spot.seat == (None if seat == TABLE else 0) and kinds[place] != Kind.PIECE and place in changed:
                counters += [Feature(Look.COUNTER, place, seat)] if _in_sight(spot, seat, players) else []
        for place, spot in layout.piles.items():
            if spot.seat == (None if seat == TABLE else 0):
                sizes.append(Feature(Look.SIZE, place, seat))
                looks = (Look.SUM, Look.HIGHEST, Look.TOP) if seat < 1 else (Look.SUM, Look.TOP)
                if _in_sight(spot, seat, players):
                    contents += [Feature(look, place, seat, attribute) for attribute in numbers for look in looks]
    mentioned = [Feature(Look.MENTIONED)] if any(map(mentioned_in, questions)) else []
    by_nearness = sorted(
        [*counters, *contents, *sizes], key=lambda feature: feature.seat > 0 and feature not in counters
    )
    return [*mentioned, *by_nearness][:MOST_FACTS] or [Feature(Look.MENTIONED)]


def _in_sight(spot: Spot, seat: int, players: int) -> bool:
    """Whether the actor may look at the like of seat 1's spot, at the seat that is this far on from their own."""
    return bool(spot.viewers) if seat == TABLE else -seat % players in spot.viewers


def mentioned_in(question: Question) -> int:
    return next((part.at for part in question.phrase if not isinstance(part, str) and part.is_a(*NUMERIC)), 0)


def traits(layout: Layout, kinds: Mapping[int, Kind], questions: list[Question]) -> list[Feature]:
    offered = {question.options.kind for question in questions}
    if not offered - {Kind.WORD}:
        return []
    numbers, words = _attributes(layout, *NUMERIC), _attributes(layout, Kind.WORD)
    if Kind.PIECE not in offered or not numbers:
        found = [Feature(Look.ATTRIBUTE), Feature(Look.RANK)]
    else:
        found = [
            *(Feature(Look.ATTRIBUTE, attribute=each) for each in numbers[:4]),
            Feature(Look.RANK, attribute=numbers[0]),
        ]
    if Kind.PIECE in offered:
        markers = [place for place, spot in layout.counters.items() if spot.seat is None and kinds[place] == Kind.WORD]
        found += [Feature(Look.MARKED, place, TABLE, each) for place in markers[:2] for each in words[:1]]
        for place, spot in layout.piles.items():
            seat = TABLE if spot.seat is None else 0
            if not spot.seat and 0 in spot.viewers:
                found += [Feature(Look.ALIKE, place, seat, each) for each in words[:1] or numbers[:1]]
                looks = (Look.ABOVE, Look.DISTANCE) if seat == TABLE else ()
                found += [Feature(look, place, seat, each) for look in looks for each in numbers[:1]]
    return found[:MAX_TRAITS]
