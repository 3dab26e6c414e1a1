"""Stressor's moves and events in words."""

from collections.abc import Sequence

from core.engine.contract.events import Event
from core.engine.contract.game import Line, Voice
from core.engine.contract.state import split
from core.engine.machine.cardsets import members
from core.games.stressor.rules import events
from core.games.stressor.rules.attempt import limit_with
from core.games.stressor.rules.params import StressorParams
from core.games.stressor.rules.state import StressorRules, StressorState, Verb
from core.games.stressor.text.names import card_name, hour
from core.words import counted, listed


def name_move(
    params: StressorParams, rules: StressorRules, state: StressorState, move: int, names: Sequence[str]
) -> str:
    verb, card = split(move)
    return {
        Verb.WAIT: "Wait",
        Verb.FOCUS: f"Focus on {card_name(card)} (limit {limit_with(rules, state, card)})",
        Verb.PLAY: f"Play {card_name(card)} (+{rules.worry[card]})",
        Verb.ABORT: "Abort the attempt",
        Verb.TAKE: f"Take {card_name(card)}",
        Verb.KEEP: f"Keep {card_name(card)}",
        Verb.KEEP_NO_MORE: "Keep no more" if state.sleepers[state.actor].kept else "Keep nothing",
    }[Verb(verb)]


def narrate(params: StressorParams, event: Event, voice: Voice) -> Line:
    who = voice.names[getattr(event, "seat", 0)]

    def secret(seat: int, card: int) -> str:
        return card_name(card) if voice.sees(seat) else "a card"

    match event:
        case events.NightBegan(night):
            hands = counted(params.starting_hand, "card")
            return Line(
                f"Night {night + 1} begins. The deck is shuffled and each hand is filled to {hands}.", "S2", True
            )
        case events.HourStruck(turn):
            worth = counted(params.points_by_turn[turn - 1])
            return Line(f"It is {hour(turn, params.turns)}. Sleep now is worth {worth}.", "S9")
        case events.Dealt(seat, card):
            return Line(f"{who} is dealt {secret(seat, card)}.", "S3")
        case events.Offered(_, how_many):
            return Line(f"{who} is dealt {counted(how_many, 'card')} to choose from.", "S3")
        case events.Took(seat, card):
            return Line(f"{who} takes {secret(seat, card)} and discards the rest.", "S3")
        case events.Waited():
            return Line(f"{who} waits.", "S3")
        case events.Focused(_, card, limit, to_play):
            task = f"{counted(to_play, 'card')} to play, with a limit of {limit}"
            return Line(f"{who} focuses on {card_name(card)}: {task}.", "S4")
        case events.Played(_, card, worries, limit):
            return Line(f"{who} plays {card_name(card)}. Worries: {worries} against a limit of {limit}.", "S5")
        case events.Replaced(seat, card):
            return Line(f"{who} draws {secret(seat, card)} in its place.", "S5")
        case events.Aborted():
            return Line(f"{who} aborts the attempt, and discards the focus and the cards played.", "S7")
        case events.WentBust(_, worries, limit):
            return Line(f"{who} has passed the limit, {worries} against {limit}, which ends the attempt.", "S7")
        case events.Failed(_, worries, limit):
            return Line(f"{who} is still awake: worries of {worries} are over the limit of {limit}.", "S8")
        case events.Slept(_, worries, limit, points):
            how = f"with worries of {worries} against {limit}"
            return Line(f"{who} falls asleep, {how}, and scores {counted(points)}.", "S6", True)
        case events.Reshuffled(how_many):
            return Line(f"The deck is empty, so the {how_many} discards are shuffled into a new one.", "S10")
        case events.StayedAwake():
            return Line(f"It is 6 am, and {who} has not slept: no points.", "S9")
        case events.Kept(seat, card):
            return Line(f"{who} keeps {secret(seat, card)} for the next night.", "S11")
        case events.KeptNoMore(_, already):
            return Line(f"{who} keeps {'no more' if already else 'nothing'} for the next night.", "S11")
        case events.Won(winners, points):
            best = [voice.names[winner] for winner in members(winners)]
            wins = "wins" if len(best) == 1 else "share the win"
            return Line(f"{listed(best)} {wins} with {counted(points)}.", "S12", True)
    raise TypeError(f"No words for {event}")
