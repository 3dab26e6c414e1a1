"""Ready-made lines for the things that most games do."""

import re
from dataclasses import dataclass
from textwrap import indent


@dataclass(frozen=True)
class Snippet:
    title: str
    group: str
    lines: str = ""  # for the cursor's place within a rule, where `player` is whoever's turn it is
    needs: tuple[str, ...] = ()  # declarations for the top of the page. Each is added unless its name is there
    rule: str = ""  # a whole `def`, for the end of the page


_DECK = "table.deck = pile(standard_deck(), seen_by=NOBODY, refill_from=table.discards)"
_SHUFFLE = "table.deck.shuffle()"
_DISCARDS, _HAND = "table.discards = pile()", "each.hand = pile(seen_by=OWNER)"
_CARDS, _DICE, _COINS = (_DECK, _DISCARDS, _HAND), "table.dice = dice(5)", "each.coins = counter(3, low=0)"

SNIPPETS = (
    Snippet("Deal five cards each", "Cards", "table.deck.shuffle()\ntable.deck.deal(each.hand, 5)", _CARDS),
    Snippet("Draw a card", "Cards", "table.deck.deal(player.hand)", _CARDS),
    Snippet(
        "Play a card, or pass",
        "Cards",
        'card = player.pick(player.hand, "Play a card", or_else="Pass")\nif card:\n    card.move(table.discards)',
        _CARDS,
    ),
    Snippet(
        "Discard two cards",
        "Cards",
        'player.pick_several(player.hand, "Discard two", exactly=2).move(table.discards)',
        _CARDS,
    ),
    Snippet(
        "Take from a face-up market",
        "Cards",
        "table.deck.deal(table.market, 3 - len(table.market))\n"
        'player.pick(table.market, "Take a card").move(player.hand)',
        (*_CARDS, "table.market = pile()"),
    ),
    Snippet(
        "A card with an effect",
        "Cards",
        "event = table.events.deal(table.past_events)\nevent.effect(player)",
        (
            'table.events = pile(card("Windfall", effect=windfall), seen_by=NOBODY, refill_from=table.past_events)',
            "table.past_events = pile()",
        ),
        'def windfall(player):\n    """Score 3 points."""\n    player.score += 3',
    ),
    Snippet("Roll two dice", "Dice", "total = roll(6) + roll(6)"),
    Snippet(
        "Roll five dice, and roll some again",
        "Dice",
        'table.dice.roll()\nplayer.pick_several(table.dice, "Roll which again?").roll()',
        (_DICE,),
    ),
    Snippet(
        "Move along a track",
        "Dice",
        'player.pawn += roll(6)\nif space(player.pawn) == "ladder":\n    player.pawn += 5',
        ("each.pawn = track(30, ladder=[4, 12, 20])",),
    ),
    Snippet(
        "Take turns",
        "Turns",
        "for player in turns():\n    player.score += roll(6)\n    if player.score >= 20:\n        finish_round()",
    ),
    Snippet(
        "Rounds, with a new first player",
        "Turns",
        "first = everybody[0]\nfor _ in rounds(5):\n    for player in around(first):\n"
        "        player.score += roll(6)\n    first = first.left",
    ),
    Snippet(
        "Everybody picks at once",
        "Turns",
        'for bidder in together():\n    bidder.bid = bidder.choose(range(bidder.coins + 1), "Bid how much?")',
        (_COINS, "each.bid = counter()"),
    ),
    Snippet(
        "Let the others answer",
        "Turns",
        'for rival in player.rivals:\n    if rival.choose("Allow it", "Block it") == "Block it":\n'
        '        say(f"{rival} blocks {player}.")\n        break',
    ),
    Snippet("Drop out", "Turns", 'if player.choose("Stay", "Leave") == "Leave":\n    player.drop_out()'),
    Snippet(
        "Choose a rival",
        "Turns",
        'rival = player.choose(player.rivals, "Take a coin from whom?")\nrival.coins -= 1\nplayer.coins += 1',
        (_COINS,),
    ),
    Snippet(
        "Score for pairs and runs",
        "Scoring",
        "player.score += 2 * sets_of(2, player.hand) + longest_run(player.hand)",
        _CARDS,
    ),
    Snippet(
        "Score for a majority",
        "Scoring",
        'for leader in highest(everybody, "coins"):\n    leader.score += 5',
        (_COINS,),
    ),
    Snippet("The lowest score wins", "Scoring", needs=("lowest_wins = True",)),
    Snippet(
        "A tie-break",
        "Scoring",
        needs=(_COINS,),
        rule='def tie_break(player):\n    """In a tie, the most coins win."""\n    return player.coins',
    ),
    Snippet("A slider", "Testing", needs=('bonus = setting(3, 0, 10, "Points for a bonus")',)),
    Snippet("A figure and a chart", "Testing", 'measure("Score after a turn", player.score)'),
    Snippet(
        "A bot of your own",
        "Testing",
        rule='@bot\ndef keen(player):\n    """Takes the first word on offer, or else the highest number."""\n'
        "    if asked.words:\n        return asked.words[0]\n    return max(asked.numbers, default=0)",
    ),
)


def _has(lines: list[str], declaration: str) -> bool:
    name = re.escape(declaration.partition(" =")[0])
    return any(re.match(rf"{name}\s*=", line) for line in lines)


def _start_of_play(lines: list[str]) -> int:
    return next((n + 1 for n, each in enumerate(lines) if each.startswith("def play(")), len(lines))


def _past_its_words(lines: list[str], start: int) -> int:
    """Where a rule's own lines begin, after any docstring at `start`."""
    if not "".join(lines[start : start + 1]).strip().startswith('"""'):
        return start
    ends = (n for n in range(start, len(lines)) if "\n".join(lines[start : n + 1]).count('"""') >= 2)
    return next(ends, start - 1) + 1


def _start_of_a_turn(lines: list[str]) -> int:
    """The first line after which `player` is somebody, or 0."""
    starts = (r"\s+for player in (turns|around)\(", r"\s+for player in (?!together)", r"\s+player = ")
    return next((n + 1 for start in starts for n, each in enumerate(lines) if re.match(start, each)), 0)


def inserted(text: str, snippet: Snippet, line: int) -> tuple[str, int]:
    """The page with a snippet put in after this line, and the line at which to leave the cursor.

    If the line is in no rule, the snippet's own lines go at the start of a turn, or if they need no player, of `play`.
    """
    lines = text.rstrip("\n").split("\n")
    first_rule = next((n for n, each in enumerate(lines) if each.startswith(("def ", "@"))), len(lines))
    place = min(line, len(lines))
    if place <= first_rule:
        place = _start_of_a_turn(lines) if re.search(r"(?<!for )\bplayer\b", snippet.lines) else 0
        place = place if place and "for player " not in snippet.lines else _start_of_play(lines)
    while place > 1 and not lines[place - 1].strip():
        place -= 1
    above = lines[place - 1].partition("#")[0].rstrip()
    margin = len(above) - len(above.lstrip()) + (4 if above.endswith(":") else 0)
    if above.startswith("def "):
        place = _past_its_words(lines, place)
    body = indent(snippet.lines, " " * margin).split("\n") if snippet.lines else []
    lines[place:place] = body
    if _DECK in snippet.needs and not _has(lines, _DECK) and _SHUFFLE not in snippet.lines:
        start = _past_its_words(lines, _start_of_play(lines))
        lines.insert(start, f"    {_SHUFFLE}")  # or a new deck would be dealt in order
        place += 1 if start <= place else 0
    top = first_rule
    while top > 0 and not lines[top - 1].strip():
        top -= 1
    needs = [each for each in snippet.needs if not _has(lines, each)]
    lines[top:top] = needs
    if snippet.rule and not any(each.startswith(re.findall(r"def \w+\(", snippet.rule)[0]) for each in lines):
        lines += ["", "", *snippet.rule.split("\n")]
    cursor = place + len(needs) + len(body) if body else len(lines) if snippet.rule else top + len(needs)
    return "\n".join(lines) + "\n", cursor
