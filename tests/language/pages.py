"""Small pages for tests, and ways to play them."""

from pathlib import Path
from textwrap import dedent, indent

from core.engine.contract.design import Design
from core.engine.contract.game import TEACHER, Voice
from core.engine.playing.match import Match
from core.language.game import game_from
from core.language.templates import find_template

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"]
FOLDER = Path(__file__).with_name("stored")


def page(body, top="", rest=""):
    """With no `top`, the first line of the body is line 2."""
    return f"{dedent(top).strip()}\n".lstrip() + f"def play():\n{indent(dedent(body).strip(), '    ')}\n{dedent(rest)}"


def design(text, bots="random", **changes):
    return Design.of(game_from(text), changes, bots)


def template(name, bots="random", **changes):
    return design(find_template(name).text, bots, **changes)


def stored(name, bots="random", **changes):
    return design((FOLDER / f"{name}.rules").read_text(encoding="utf-8"), bots, **changes)


def start(body, top="", rest="", seed=0):
    return Match(design(page(body, top, rest)), seed)


def options(match):
    return [match.name_move(move, NAMES) for move in match.legal()]


def choose(match, *names):
    for name in names:
        match.play(match.legal()[options(match).index(name)])
    return match


def log(match, viewer=TEACHER):
    return [line.text for step in range(len(match.events)) for line in match.lines(step, Voice(NAMES, viewer))]
