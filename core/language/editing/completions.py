"""The names that an editor can complete, each with a line of help."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from core.language.compiling.program import Program
from core.language.compiling.vocabulary import BUILTINS, Of
from core.language.reading.components import Pile


@dataclass(frozen=True)
class Completion:
    name: str
    after: str  # what stands before its dot: "table", "asked", "player", "card", "pile" or "list"; or "" for no dot
    example: str
    help: str


_DECLARING = (
    (
        "setting",
        'goal = setting(50, 10, 100, "Points to win")',
        "A slider: its usual value, its lowest and its highest.",
    ),
    ("counter", "each.coins = counter(3, low=0)", "A number that lasts. It takes `low=`, `high=` and `seen_by=`."),
    ("counters", 'each.goods = counters("wood", "stone")', 'Several counters, used like `player.goods["wood"]`.'),
    ("marker", "table.trumps = marker()", "Holds one word, player or card. It starts as None."),
    (
        "track",
        "each.pawn = track(30, ladder=[4, 9])",
        "A counter drawn as a pawn on spaces 0 to 30. `loop=True` makes a ring.",
    ),
    (
        "pile",
        "table.deck = pile(standard_deck(), seen_by=NOBODY)",
        "A place for cards or dice. It takes `refill_from=`.",
    ),
    ("piles", "table.rows = piles(4)", "Several empty piles, used like `table.rows[1]`. They can have names instead."),
    ("card", 'card("Thief", cost=2, copies=3, effect=steal)', "A card with a name, and whatever else you put on it."),
    (
        "cards",
        'cards(colour=["red", "blue"], value=range(1, 10))',
        "One card for each combination. It takes `copies=`.",
    ),
    ("standard_deck", "standard_deck(ace_high=True)", "52 cards, each with a `rank`, a `suit` and a `value`."),
    ("dice", "table.dice = dice(5)", 'Dice that stay on the table. `sides=8` or `sides=["Hit", "Miss"]` changes them.'),
)
_WORDS = (
    ("table", "table.pot", "What all the players share."),
    ("each", "each.hand = pile(seen_by=OWNER)", "Gives every player one of their own."),
    ("players", "players = setting(3, 2, 5)", "How many play, from 1 to 7."),
    ("teams", "teams = 2", "Splits the players into teams, who sit alternately."),
    ("lowest_wins", "lowest_wins = True", "The lowest score wins."),
    ("cooperative", "cooperative = True", "All play against the game, which ends with `win()` or `lose()`."),
    ("tie_break", "def tie_break(player):", "Returns a number. Of those who tie, the highest wins."),
    ("bot", "@bot", "The `def` below it is a bot, which returns its choice."),
    ("asked", "asked.cards", "In a bot: the question and its options."),
    ("EVERYBODY", "seen_by=EVERYBODY", "Face up. This is the usual."),
    ("OWNER", "seen_by=OWNER", "Private to the player who has it."),
    ("TEAM", "seen_by=TEAM", "Seen by its owner's team."),
    ("OTHERS", "seen_by=OTHERS", "Seen by all but its owner."),
    ("NOBODY", "seen_by=NOBODY", "Face down."),
    ("def", "def take_turn(player):", "Starts a rule with a name of its own."),
    ("if", "if player.score >= goal:", "The indented lines happen only if this is true."),
    ("elif", "elif die == 2:", "Otherwise, if this is true."),
    ("else", "else:", "Otherwise."),
    ("for", "for player in everybody:", "The indented lines happen once for each."),
    ("while", "while table.deck:", "The indented lines happen again and again, while this is true."),
    ("break", "break", "Leaves the `for` or `while`."),
    ("continue", "continue", "Skips to the next time round the `for` or `while`."),
    ("return", "return total", "Leaves the rule, and may give back an answer."),
    ("lambda", "lambda card: card.value > 5", "A small question to ask of each card, player or number."),
    ("True", "True", "Yes."),
    ("False", "False", "No."),
    ("None", "None", "No card, no player or no word."),
)


def _own(program: Program) -> Iterator[Completion]:
    declared = program.declared
    for each in declared.components:
        holder = "player" if each.each else "table"
        help = f"A {'pile' if isinstance(each, Pile) else 'counter'}, declared on line {each.line}."
        usual = {"score": "The player's score.", "out": "Whether the player has dropped out."} if each.each else {}
        yield Completion(each.name, holder, f"{holder}.{each.name}", usual.get(each.name, help))
    for name in program.layout.attributes:
        yield Completion(name, Of.PIECE.value, f"card.{name}", "On this game's cards or dice.")
    for name in declared.names.keys() - {name for name, *_ in _WORDS}:
        slider = declared.page.settings.get(name)
        yield Completion(name, "", name, f"A setting: {slider.label}." if slider else "Fixed at the top of the page.")
    for name, function in declared.page.functions.items():
        example = f"{name}({', '.join(each.arg for each in function.args.args)})"
        yield Completion(name, "", example, (ast.get_docstring(function) or "").partition("\n")[0])


def completions(program: Program | None = None) -> list[Completion]:
    """The language's own names, after those of the page if one is given."""
    return [
        *(sorted(_own(program), key=lambda each: each.name) if program else ()),
        *(Completion(name, "", example, help) for name, example, help in _DECLARING),
        *(
            Completion(name, holder.value, each.example, each.help)
            for holder, builtins in BUILTINS.items()
            for name, each in builtins.items()
        ),
        *(Completion(name, "", example, help) for name, example, help in _WORDS),
    ]
