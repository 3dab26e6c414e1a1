"""The story of a game of Worrywart: who said what, and as a text file."""

from dataclasses import dataclass

from core.direction import isolated
from core.engine.contract.game import Voice
from core.engine.playing.match import Match, default_names
from core.formats.record import GameRecord
from core.games.worrywart.rules.events import EndedHappily, Flipped, Reopened, Settled, ShownMercy, Stopped, Tied
from core.games.worrywart.text.narration import SUIT_NAMES, WORRY_LETTERS


@dataclass(frozen=True)
class Turn:
    number: int
    seat: int
    told_by: int  # the move, counted from 1, that followed its card
    agreements: list[str]


def turns_of(match: Match) -> list[Turn]:
    turns, voice = [Turn(0, 0, 0, [])], Voice(default_names(match.design.params.seats))  # turn 0 is before any flip
    for step, events in enumerate(match.events):
        for event in events:
            match event:
                case Flipped(turn, seat) | ShownMercy(turn, seat):
                    turns.append(Turn(turn, seat, step + 1, []))
                case Tied() | Settled() | Reopened() | EndedHappily() | Stopped():
                    turns[-1].agreements.append(match.game.narrate(match.design.params, event, voice).text)
    return turns


def story(record: GameRecord) -> str:
    """Plain text, so that it reads as it was typed in any program."""
    match, first = record.match(), record.names_at(1, -1)
    voices = [
        f"{isolated(first[seat])}: {SUIT_NAMES[suit]}, {'Villain' if suit else 'Protagonist'}"
        for suit, seat in enumerate(match.view().seat_of)
    ]
    letters = WORRY_LETTERS[: len(first) - 1]
    worries = [f"{letter}. {record.openings.get(worry, '(spoken)')}" for worry, letter in enumerate(letters)]
    parts = ["A NIGHT WITH THE WORRYWART", "The voices", "\n".join(voices), "The opening Worries", "\n".join(worries)]
    parts.append("The story")
    for turn in turns_of(match):
        if turn.number:
            narrator = isolated(record.names_at(turn.told_by, -1)[turn.seat])
            parts.append(f"{turn.number}. {narrator}: {record.lines.get(turn.number, '(spoken)')}")
        parts += [f"[{agreement}]" for agreement in turn.agreements]
    return "\n\n".join(parts) + "\n"
