"""The story of a game of Worrywart: who said what, and as Markdown."""

import re
from dataclasses import dataclass

from core.engine.contract.game import Voice
from core.engine.playing.match import Match
from core.formats.record import GameRecord
from core.games.worrywart.rules.events import EndedHappily, Flipped, Reopened, Settled, ShownMercy, Stopped, Tied
from core.games.worrywart.rules.state import HEARTS
from core.games.worrywart.text.narration import SUIT_NAMES, WORRY_LETTERS


@dataclass(frozen=True)
class Turn:
    number: int
    seat: int
    suit: int
    agreements: list[str]


def turns_of(match: Match, names: list[str]) -> list[Turn]:
    turns = [Turn(0, 0, HEARTS, [])]  # for what is agreed before the first flip
    for event in (event for events in match.events for event in events):
        match event:
            case Flipped(turn, seat, suit):
                turns.append(Turn(turn, seat, suit, []))
            case ShownMercy(turn, seat):
                turns.append(Turn(turn, seat, HEARTS, []))
            case Tied() | Settled() | Reopened() | EndedHappily() | Stopped():
                turns[-1].agreements.append(match.game.narrate(match.design.params, event, Voice(names)).text)
    return turns


def as_text(typed: str) -> str:
    """Escaped, so that Markdown shows it as typed."""
    return re.sub(r"([\\`*_{}\[\]<>#|~&$!])", r"\\\1", " ".join(typed.split()))


def markdown(record: GameRecord) -> str:
    match, names = record.match(), record.player_names
    view, who = match.view(), [as_text(name) for name in names]
    parts = ["# A night with the worrywart", "## The voices"]
    parts.append(
        "\n".join(
            f"- **{who[seat]}**: {SUIT_NAMES[suit]}, {'Villain' if suit else 'Protagonist'}"
            for suit, seat in enumerate(view.seat_of)
        )
    )
    parts.append("## The opening Worries")
    worries = enumerate(WORRY_LETTERS[: len(names) - 1])
    parts.append(
        "\n".join(f"- **{letter}.** {as_text(record.openings.get(n, '')) or '(spoken)'}" for n, letter in worries)
    )
    parts.append("## The story")
    for turn in turns_of(match, names):
        if turn.number:
            parts.append(
                f"**{turn.number}. {who[turn.seat]}:** {as_text(record.lines.get(turn.number, '')) or '(spoken)'}"
            )
        parts += [f"*{agreement}*" for agreement in turn.agreements]
    return "\n\n".join(parts) + "\n"
