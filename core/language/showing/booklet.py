"""A page's game told to its players: its docstrings, with what its declarations say of the components and the end."""

import ast
import re
from collections import Counter as Tally
from collections.abc import Iterator
from itertools import takewhile

from core.engine.contract.booklet import Booklet, Paragraph, Step
from core.formats.rulebook import sentences_of
from core.language.compiling.program import Program
from core.language.reading.components import Component, Counter, Pile, SeenBy
from core.language.showing.rulebook import COMPONENTS, filled_in, rulebook
from core.language.showing.words import capital, faces_of
from core.words import counted, listed

SHORT = 20  # letters in a sentence that cannot stand alone
FEW_KINDS = 8  # of card, which a list of components can name
_NUMBERS = {4: "four", 6: "six", 8: "eight", 10: "ten", 12: "twelve", 20: "twenty"}
_SIGHT = {
    SeenBy.OWNER: "Keep your {} secret.",
    SeenBy.TEAM: "Show your {} only to your team.",
    SeenBy.OTHERS: "Everybody may see your {} but you.",
    SeenBy.NOBODY: "Nobody may look at your {}, not even you.",
}


def _starts_with_cards(component: Component) -> bool:
    return isinstance(component, Pile) and not all(piece.is_die for piece in component.pieces)


def _cards(program: Program) -> Iterator[str]:
    cards = [faces_of(program)[face] for piece, face in program.layout.pieces if not piece.is_die]
    kinds = Tally(each.label for each in cards)
    if cards and all(each.label[-1] in "♣♦♥♠" for each in cards):
        yield counted(len(cards), "playing card")
    elif len(kinds) > FEW_KINDS:
        piles = [each for each in program.declared.components if _starts_with_cards(each) and not each.each]
        shares = [f"{len(each.pieces)} for the {each.title}" for each in piles if isinstance(each, Pile)]
        yield counted(len(cards), "card") + (f": {listed(shares)}" if len(shares) > 1 else "")
    elif cards:
        named = listed(f"{copies} × {label}" if len(kinds) < len(cards) else label for label, copies in kinds.items())
        yield f"{counted(len(cards), 'card')}: {named}"


def _dice(program: Program) -> Iterator[str]:
    kinds = Tally(len(piece.faces) for piece, _ in program.layout.pieces if piece.is_die)
    for sides, count in kinds.items():
        yield f"{count} {_NUMBERS.get(sides, sides)}-sided {'die' if count == 1 else 'dice'}"
    names = program.declared.names
    rolls = Tally(
        getattr(each, "value", None) or names.get(getattr(each, "id", ""))
        for call in program.declared.page.calls("roll")
        for each in call.args[:1]
    )
    for rolled, times in rolls.items():
        if not isinstance(rolled, int):
            yield "Dice"
            continue
        kind = f"{_NUMBERS.get(rolled, rolled)}-sided"
        article = "An" if kind.startswith(("e", "8")) else "A"
        yield f"{capital(kind)} dice" if times > 1 else f"{article} {kind} die"


def _components(program: Program) -> list[str]:
    counters = [each for each in program.declared.components if isinstance(each, Counter)]
    tracks = [
        f"A track of {counted(each.high + 1, 'space')}, and {'a pawn for each player' if each.each else 'a marker'}"
        for each in counters
        if each.is_track
    ]
    noted = [each.title for each in counters if not each.is_track and each.name not in ("score", "out")]
    noted += ["scores"] if program.keeps_score else []
    paper = [f"Paper and a pencil, for the {listed(dict.fromkeys(noted))}"] if noted else []
    return [*_cards(program), *_dice(program), *tracks, *paper]


def _shuffling_and_dealing(program: Program) -> Iterator[str]:
    """What the first lines of `play` do to the piles, unless its docstring speaks of that."""
    declared = program.declared
    play = declared.page.functions["play"]
    told = (ast.get_docstring(play) or "").lower()
    titles = {f"{'each' if each.each else 'table'}.{each.name}": each.title for each in declared.components}
    for line in takewhile(lambda each: isinstance(each, ast.Expr), play.body):
        call = re.fullmatch(r"(table\.\w+)\.(?:shuffle\(\)|deal\((each\.\w+), (\w+)\))", ast.unparse(line))
        if not call or call[1] not in titles:
            continue
        if not call[2] and "shuffle" not in told:
            yield f"Shuffle the {titles[call[1]]}."
        elif call[2] in titles and "deal" not in told:
            count = int(call[3]) if call[3].isdigit() else declared.names.get(call[3])
            if isinstance(count, int):
                yield f"Deal {counted(count, 'card')} from the {titles[call[1]]} to each player's {titles[call[2]]}."


def _setting_up(program: Program) -> str:
    declared, said = program.declared, []
    if declared.has_teams:
        said.append(f"Form {declared.teams} teams, and sit alternately.")
    elif declared.cooperative and declared.players > 1:
        said.append("You all play together, against the game.")
    if declared.players > 1:
        said.append("Choose a first player. Play goes to the left.")
    for each in declared.components:
        whose = "each player's" if each.each else "the"
        if isinstance(each, Pile) and _starts_with_cards(each):
            lying = ", face down" if each.seen_by == SeenBy.NOBODY else ""
            said.append(f"{capital(whose)} {each.title} starts with {counted(len(each.pieces), 'card')}{lying}.")
        elif isinstance(each, Counter) and type(each.start) is int and each.start:
            said.append(f"Start {whose} {each.title} at {each.start}.")
        if each.each and each.seen_by in _SIGHT:
            said.append(_SIGHT[each.seen_by].format(each.title))
    return " ".join([*said, *_shuffling_and_dealing(program)])


def _winning(program: Program) -> str:
    """A page that calls `win` or `lose` says for itself when."""
    if program.declared.page.calls("win", "lose") or not program.keeps_score:
        return ""
    best = "lowest" if program.declared.lowest_wins else "highest"
    if program.declared.teams == 1:
        return f"Aim for the {best} score."
    return f"The {'team' if program.declared.has_teams else 'player'} with the {best} score wins."


def _card_texts(program: Program) -> Iterator[Paragraph]:
    by_text: dict[str, list[str]] = {}
    for each in faces_of(program):
        if each.text and not each.sides:
            by_text.setdefault(each.text, []).append(each.label)
    for text, labels in by_text.items():
        yield Paragraph(f"card-{labels[0]}", "The cards", capital(listed(dict.fromkeys(labels))), text)


def _says_who_wins(text: str) -> bool:
    return bool({"win", "wins"} & set(re.findall(r"\w+", text.lower())))


def _thoughts(text: str) -> list[str]:
    """Its sentences. One as short as "Take turns." goes with the next."""
    found: list[str] = []
    for sentence in sentences_of(text):
        found.append(f"{found.pop()} {sentence}" if found and len(found[-1]) < SHORT else sentence)
    return found


def _steps(rules: list[Paragraph], winning: str) -> list[Step]:
    """How each rule begins, and goes on if there is room; and last, how `play` says that the game is won."""
    told = [(depth, place, each) for place, rule in enumerate(rules) for depth, each in enumerate(_thoughts(rule.text))]
    ending = [each for _, place, each in told if rules[place].id == "play" and _says_who_wins(each)][:1]
    if ending:  # what `play` says after that is about the end too, and would be out of order
        last_depth, play, _ = next(each for each in told if each[2] in ending)
        told = [(depth, place, each) for depth, place, each in told if place != play or depth < last_depth]
    chosen = sorted(told)[: 3 - len(ending)]
    texts = [text for *_, text in sorted(chosen, key=lambda each: each[1::-1])]
    return [Step("", text) for text in (*texts, *ending, winning) if text][:3]


def booklet(program: Program) -> Booklet:
    page, cards, winning = program.declared.page, list(_card_texts(program)), _winning(program)
    effects = {
        each.value.id
        for each in ast.walk(page.tree)
        if isinstance(each, ast.keyword) and isinstance(each.value, ast.Name)
    }
    printed = {each.text for each in cards}
    rules = [
        Paragraph(rule.id, "How to play", rule.title, rule.text)
        for rule in rulebook(program)
        if rule.id != COMPONENTS and not (rule.id in effects and rule.text in printed)
    ]
    pitch = filled_in(page.pitch, program.declared.names)
    told = [sentence for each in rules for sentence in sentences_of(each.text)]
    wins = [each for each in told if _says_who_wins(each)]
    ending = winning or "".join(wins[:1])
    return Booklet(
        pitch=pitch,
        goal=" ".join(dict.fromkeys(filter(None, ("".join(sentences_of(pitch)[-1:] or told[:1]), ending)))),
        components=_components(program),
        steps=_steps(rules, winning),
        paragraphs=[
            Paragraph("setting-up", "Setting up", "", _setting_up(program)),
            *rules,
            *cards,
            Paragraph("the-end", "The end", "", winning),
        ],
    )
