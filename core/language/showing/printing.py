"""The kit's own pages for any page of rules: cards to cut out, dice, tracks and a score sheet."""

from collections import Counter as Tally
from typing import cast

from core.engine.contract.design import Design
from core.formats.kit import bullets, by_seat, page, pieces
from core.formats.paper import table
from core.language.compiling.program import Program
from core.language.reading.components import Counter
from core.language.reading.page import labelled
from core.language.settings import PageParams, program_of
from core.language.showing.pieces import inks_for, picture
from core.language.showing.words import PieceView, capital, faces_of
from core.markup import Markup, tag
from core.words import listed

SHEET_ROWS = 12


def _details(face: PieceView) -> list[str]:
    """Those that its label does not show."""
    if "rank" in face.attributes and "name" not in face.attributes and len(face.attributes) <= 3:
        return []
    named = {name for name, value in face.attributes.items() if isinstance(value, str) or name == "value"}
    shown = {"name", *(name for name in named if str(face.attributes[name]) in face.label.split())}
    return [
        labelled(name) if value is True else f"{labelled(name)}: {value}"
        for name, value in face.attributes.items()
        if name not in shown and value is not False
    ]


def _cards(program: Program) -> list[Markup]:
    faces = [faces_of(program)[face] for piece, face in program.layout.pieces if not piece.is_die]
    if not faces:
        return []
    if all(len(face.label) <= 4 and not face.text and not _details(face) for face in faces):
        return [page("Cards", pieces("card", [face.label for face in faces]))]
    inks = inks_for(faces_of(program))
    return [page("Cards", pieces("front", [picture(face, False, inks) for face in faces]))]


def _dice(program: Program) -> list[Markup]:
    lines = []
    kinds = Tally((face, len(piece.faces)) for piece, face in program.layout.pieces if piece.is_die)
    for (first, sides), count in kinds.items():
        labels = [each.label for each in faces_of(program)[first : first + sides]]
        if labels != [str(side + 1) for side in range(sides)]:  # an ordinary die needs no making
            lines.append(f"{count} {'die' if count == 1 else 'dice'} with the sides {listed(labels)}.")
    return [tag("h3", "Dice"), bullets(*lines)] if lines else []


def _track(track: Counter) -> Markup:
    spaces = [[tag("b", space), labelled(track.spaces.get(space, ""))] for space in range(track.high + 1)]
    return page(capital(track.title), pieces("stone", spaces, "width: 22mm; height: 22mm; border-style: solid"))


def pages(design: Design) -> list[Markup]:
    program = program_of(cast(PageParams, design.params))
    declared = program.declared
    tracks = [each for each in declared.components if isinstance(each, Counter) and each.is_track]
    elsewhere = ("score", "out", *(each.title for each in tracks))
    spots = program.layout.counters.values()
    own = [capital(spot.title) for spot in spots if spot.seat == 0 and spot.title not in elsewhere]
    scores = [*(f"Round {number + 1}" for number in range(SHEET_ROWS)), "Score"] if program.keeps_score else []
    shared = [capital(spot.title) for spot in spots if spot.seat is None and spot.title not in elsewhere]
    blanks = [
        bool(own or scores) and by_seat(declared.players, ["Name", *own, *scores]),
        bool(shared) and table(shared, [[""] * len(shared)] * SHEET_ROWS),
    ]
    sheet = [page("Score sheet", _dice(program), blanks, kind="blank")] if any(blanks) else _dice(program)
    return [*sheet, *map(_track, tracks), *_cards(program)]
