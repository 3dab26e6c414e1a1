"""What a game is played with: cards, dice, piles, counters and tracks, and the calls that declare them."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from itertools import product
from math import prod
from typing import Any

from core.language import limits
from core.language.mistakes import Mistake, did_you_mean, written
from core.language.reading.arguments import arguments, called
from core.language.reading.constants import Action, Evaluator, Maker
from core.words import RANKS

Plain = int | str | Action | None
Face = tuple[tuple[str, Plain], ...]  # attributes, in the order written
SUITS = ("Clubs", "Diamonds", "Hearts", "Spades")
RESERVED = ("owner", "pile", "move", "move_under", "roll", "turn_to")  # every card or die has these already


class SeenBy(Enum):
    EVERYBODY = "everybody"
    OWNER = "owner"
    TEAM = "team"
    OTHERS = "others"
    NOBODY = "nobody"


@dataclass(frozen=True)
class Piece:
    """A card has one face, and a die one for each side."""

    faces: tuple[Face, ...]
    is_die: bool
    line: int


@dataclass(frozen=True)
class Component:
    """Declared as `table.name` or `each.name`. With `keys`, it is several of a kind: one for each key."""

    seen_by: SeenBy = SeenBy.EVERYBODY
    keys: tuple[int | str, ...] = ()
    name: str = ""
    each: bool = False
    line: int = 1

    @property
    def title(self) -> str:
        return self.name.replace("_", " ")


@dataclass(frozen=True)
class Counter(Component):
    start: int | str | None = 0
    low: int = -limits.MAX_NUMBER
    high: int = limits.MAX_NUMBER
    is_track: bool = False
    loop: bool = False
    spaces: Mapping[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Pile(Component):
    pieces: tuple[Piece, ...] = ()
    refill_from: ast.Attribute | None = None


def _plain(node: ast.AST, value: Any) -> Plain:
    if not isinstance(value, int | str | Action | None):
        raise Mistake(node, f"{written(node)} is not a number, a word or the name of a rule.")
    return value


def _attributes(call: ast.Call, *special: str) -> dict[str, ast.expr]:
    for keyword in call.keywords:
        if keyword.arg in RESERVED:
            raise Mistake(keyword, f"Every card already has a `{keyword.arg}`.", "Use another name.")
    return {each.arg: each.value for each in call.keywords if each.arg and each.arg not in special}


def _named(call: ast.Call, name: str) -> ast.expr | None:
    return next((each.value for each in call.keywords if each.arg == name), None)


def _cards(work_out: Evaluator, call: ast.Call) -> list[Piece]:
    """One card for each combination of the lists given."""
    if len(call.args) > 1:
        fix = 'Write it like `card("Thief", cost=2)` or `cards(value=range(1, 11))`.'
        raise Mistake(call, "After its name, each thing about a card needs a name of its own.", fix)
    given = dict(zip(["name"], call.args, strict=False)) | _attributes(call, "copies")
    if not given:
        raise Mistake(call, "These cards have nothing on them.", "Write it like `cards(value=range(1, 11))`.")
    choices = []
    for name, node in given.items():
        value = work_out(node)
        choices.append([(name, _plain(node, each)) for each in (value if isinstance(value, list) else [value])])
    if call.args and any(not isinstance(value, str) for _, value in choices[0]):
        raise Mistake(call, "A card's name is a word.", f"For numbers, write `{called(call)}(value=...)`.")
    copies = work_out.number(many, "`copies`", 0, limits.MAX_PIECES) if (many := _named(call, "copies")) else 1
    if prod(map(len, choices)) * max(1, copies) > limits.MAX_PIECES:
        raise Mistake(call, f"A game can have at most {limits.MAX_PIECES} cards and dice.")
    return [Piece((face,), False, call.lineno) for face in product(*choices) for _ in range(copies)]


def _standard_deck(work_out: Evaluator, call: ast.Call) -> list[Piece]:
    given = arguments(call, ("ace_high", "lowest"), 0, "standard_deck(ace_high=True)")
    ace = 14 if "ace_high" in given and work_out(given["ace_high"]) else 1
    lowest = work_out.number(given["lowest"], "`lowest`", 1, 14) if "lowest" in given else 1
    ranks = sorted((ace if rank == "A" else value, rank) for value, rank in enumerate(RANKS, 1))
    faces = [
        (("rank", rank), ("suit", suit), ("value", value)) for suit in SUITS for value, rank in ranks if value >= lowest
    ]
    return [Piece((face,), False, call.lineno) for face in faces]


def _dice(work_out: Evaluator, call: ast.Call) -> list[Piece]:
    others = {name: _plain(node, work_out(node)) for name, node in _attributes(call, "sides", "seen_by").items()}
    if node := _named(call, "seen_by"):
        raise Mistake(node, "It is the pile that hides its dice.", "Write `pile(dice(5), seen_by=OWNER)`.")
    plain = ast.copy_location(ast.Call(call.func, call.args, [k for k in call.keywords if k.arg == "sides"]), call)
    given = arguments(plain, ("how_many", "sides"), 1, "dice(5)")
    count = work_out.number(given["how_many"], "The number of dice", 0, limits.MAX_PIECES)
    sides = work_out(given["sides"]) if "sides" in given else 6
    if isinstance(sides, int) and 1 <= sides <= 100:
        sides = list(range(1, sides + 1))
    if not (isinstance(sides, list) and 1 <= len(sides) <= 100 and all(isinstance(side, int | str) for side in sides)):
        raise Mistake(call, "A die has 1 to 100 sides.", 'Write `sides=8`, or list them: `sides=["Hit", "Miss"]`.')
    faces = tuple((("face" if isinstance(side, str) else "value", side), *others.items()) for side in sides)
    return [Piece(faces, True, call.lineno)] * count


def pieces_in(node: ast.AST, value: Any) -> tuple[Piece, ...]:
    groups = value if isinstance(value, list) else [value]
    found = [piece for group in groups for piece in (group if isinstance(group, list) else [group])]
    if not all(isinstance(piece, Piece) for piece in found):
        raise Mistake(node, f"{written(node)} is not cards or dice.", "Write it like `pile(cards(value=[1, 2, 3]))`.")
    return tuple(found)


def _seen_by(work_out: Evaluator, node: ast.expr | None) -> SeenBy:
    if not isinstance(seen_by := work_out(node) if node else SeenBy.EVERYBODY, SeenBy):
        fix = did_you_mean(ast.unparse(node or ast.Constant("")).strip("'"), SeenBy.__members__)
        raise Mistake(node or 1, "`seen_by` says who may look.", fix)
    return seen_by


def _keys(work_out: Evaluator, call: ast.Call) -> tuple[int | str, ...]:
    keys = [work_out(each) for each in call.args]
    if len(keys) == 1 and isinstance(keys[0], int | list):
        keys = keys[0] if isinstance(keys[0], list) else list(range(1, min(keys[0], limits.MAX_COUNTERS + 1) + 1))
    if {type(key) for key in keys} not in ({int}, {str}) or len(set(keys)) < len(keys):
        fix = f'Write it like `{called(call)}("wood", "stone")` or `{called(call)}(4)`.'
        raise Mistake(call, "These need different names, or a number.", fix)
    return tuple(keys)


def _without_unnamed(call: ast.Call) -> ast.Call:
    return ast.copy_location(ast.Call(call.func, [], call.keywords), call)


def _pile(work_out: Evaluator, call: ast.Call) -> Pile:
    given = arguments(_without_unnamed(call), ("seen_by", "refill_from"), 0, "pile(standard_deck(), seen_by=NOBODY)")
    refill = given.get("refill_from")
    if not isinstance(refill, ast.Attribute | None):
        raise Mistake(call, "`refill_from` names another pile.", "Write it like `refill_from=table.discards`.")
    pile = Pile(_seen_by(work_out, given.get("seen_by")), refill_from=refill)
    if called(call) == "piles":
        return replace(pile, keys=_keys(work_out, call))
    return replace(pile, pieces=tuple(piece for each in call.args for piece in pieces_in(each, work_out(each))))


def _counter(work_out: Evaluator, call: ast.Call) -> Counter:
    several, names = called(call) == "counters", ("start", "low", "high", "seen_by")
    given = arguments(_without_unnamed(call) if several else call, names, 0, "counter(3, low=0, high=10)")
    ends: dict[str, Any] = {end: work_out.number(given[end], f"`{end}`") for end in ("low", "high") if end in given}
    start = work_out(given["start"]) if "start" in given else 0
    if not isinstance(start, int | str | None):
        raise Mistake(call, "A counter starts at a number, a word, True or False.")
    keys = _keys(work_out, call) if several else ()
    counter = Counter(_seen_by(work_out, given.get("seen_by")), keys, start=start, **ends)
    if ends and not (type(start) is int and counter.low <= start <= counter.high):
        raise Mistake(
            call, "This counter starts outside its `low` and `high`.", "Put its start first: `counter(1, low=1)`."
        )
    return counter


def _marker(work_out: Evaluator, call: ast.Call) -> Counter:
    given = arguments(call, ("seen_by",), 0, "marker()")
    return Counter(_seen_by(work_out, given.get("seen_by")), start=None)


def _track(work_out: Evaluator, call: ast.Call) -> Counter:
    if len(call.args) != 1:
        raise Mistake(call, "A track needs its last space.", "Write it like `track(30, ladder=[4, 9])`.")
    last, spaces = work_out.number(call.args[0], "A track's last space", 1, limits.MAX_SPACES), dict[int, str]()
    for name, node in _attributes(call, "loop", "start").items():
        value = work_out(node)
        for space in value if isinstance(value, list | dict) else [value]:
            if type(space) is not int:
                raise Mistake(node, f"`{name}` needs the numbers of its spaces.", f"Write it like `{name}=[4, 9]`.")
            if space in spaces:
                raise Mistake(
                    node, f"Space {space} is both `{spaces[space]}` and `{name}`.", "Give each space one name."
                )
            spaces[space] = name
    start = work_out.number(first, "`start`", 0, last) if (first := _named(call, "start")) else 0
    loop = bool((ring := _named(call, "loop")) and work_out(ring))
    on_it = {space: name for space, name in spaces.items() if 0 <= space <= last}  # a setting may shorten the track
    return Counter(start=start, low=0, high=last, is_track=True, loop=loop, spaces=on_it)


def _misplaced_setting(work_out: Evaluator, call: ast.Call) -> None:
    raise Mistake(
        call, "A setting needs a line and a name of its own.", 'Write it like `goal = setting(50, 10, 100, "Goal")`.'
    )


MAKERS: dict[str, Maker] = {
    "setting": _misplaced_setting,
    "counter": _counter,
    "counters": _counter,
    "marker": _marker,
    "track": _track,
    "pile": _pile,
    "piles": _pile,
    "card": _cards,
    "cards": _cards,
    "standard_deck": _standard_deck,
    "dice": _dice,
}
