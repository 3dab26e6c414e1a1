"""Damaged and scrambled pages: each is refused with a line, or plays within its own cells. Bounds checking is on."""

import ast
import copy
import random
import re

import pytest

from core.engine.contract.design import Design
from core.engine.contract.game import ONLOOKER, TEACHER, Voice
from core.engine.playing.match import Match
from core.engine.playing.seating import Seating
from core.formats.kit import kit
from core.language.editing.completions import completions
from core.language.editing.snippets import SNIPPETS, inserted
from core.language.game import game_from
from core.language.mistakes import Mistake
from core.language.templates import TEMPLATES
from tests.games.conservation import check_conserved
from tests.language.pages import FOLDER, NAMES

PAGES = [*(each.text for each in TEMPLATES), *(path.read_text("utf-8") for path in sorted(FOLDER.glob("*.rules")))]
ODD = ["None", "0", "-1", "99999999", "[]", '""', "True", "(", ":", "\t", "lambda", "{}", "f'{", "\\", "é", "*", "@"]
EXAMPLES = [each.example for each in completions()]


def with_other_tokens(text, luck):
    tokens = re.findall(r"\w+|\s+|.", text)
    tokens[luck.randrange(len(tokens))] = luck.choice(luck.choice([tokens, ODD, [each.name for each in completions()]]))
    return "".join(tokens)


def with_other_lines(text, luck):
    lines = text.split("\n")
    place = luck.randrange(len(lines))
    margin = re.match(" *", lines[place])[0]
    lines[place : place + luck.randint(0, 1)] = [margin + luck.choice(luck.choice([lines, EXAMPLES])).strip()]
    return "\n".join(lines)


def with_other_expressions(text, luck):
    try:
        tree = ast.parse(text)
    except SyntaxError:
        return text
    nodes = [node for node in ast.walk(tree) if isinstance(node, ast.expr)]
    nodes = [node for node in nodes if not isinstance(getattr(node, "ctx", None), ast.Store)]
    old, new = luck.choice(nodes), copy.deepcopy(luck.choice(nodes))
    if luck.random() < 0.3:
        new = (
            ast.parse(luck.choice([each for each in EXAMPLES if not re.search(r":$| = |@", each) and "." in each]))
            .body[0]
            .value
        )
    old.__class__, old.__dict__ = new.__class__, new.__dict__
    try:
        return ast.unparse(tree)
    except (ValueError, AttributeError):  # within an f-string
        return text


def with_a_snippet(text, luck):
    return inserted(text, luck.choice(SNIPPETS), luck.randrange(text.count("\n") + 1))[0]


def play(design, luck):
    match = Match(design, luck.randrange(1000))
    for _ in range(25):
        check_conserved(match)
        for viewer in (TEACHER, ONLOOKER, 0):
            match.view(viewer)
            match.lines(len(match.moves), Voice(NAMES, viewer))
        if match.over:
            break
        guess = match.redealt(match.actor, 1)
        check_conserved(guess)
        assert guess.view(match.actor) == match.view(match.actor)
        assert all(match.name_move(move, NAMES) for move in match.legal())
        for each in (guess, match):
            each.play(each.bot_move() if luck.random() < 0.5 else luck.choice(each.legal()))
        check_conserved(guess)


@pytest.mark.parametrize("seeds", [range(12), pytest.param(range(12, 8000), marks=pytest.mark.slow)], ids=str)
def test_any_page_is_refused_or_plays_safely(seeds):
    played = 0
    for seed in seeds:
        luck = random.Random(seed)
        text = luck.choice(PAGES)
        for _ in range(luck.choice([1, 1, 2, 3])):
            ways = [with_other_tokens, with_other_lines, with_other_expressions, with_other_expressions, with_a_snippet]
            text = luck.choice(ways)(text, luck)
        try:
            game = game_from(text)
            for bot in (each.name for each in game.bots if each.cheap):
                Seating(design := Design.of(game, bots=bot)).play(seed, 0, 2)
            play(design.seated(game.bots[0].name), luck)
            kit(design)
            played += 1
        except Mistake as mistake:
            assert 1 <= mistake.line <= text.count("\n") + 1, f"seed {seed}:\n{text}"
        except Exception as error:
            error.add_note(f"seed {seed}:\n{text}")
            raise
    assert played > len(seeds) / 10
