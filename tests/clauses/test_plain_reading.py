"""Generated rules fire just where a plain reading of their sentences says that they should, event by event."""

import random
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

import pytest

from core.engine.clauses.records import Fired
from core.engine.contract.design import Design
from core.engine.playing.match import Match
from core.errors import InputError
from core.games.vesuvio.rules.board import stone_kinds
from core.registry import find_game
from tests.clauses.plain_reading import WORDS, Reader, active
from tests.games.random_clauses import random_clause

COUNTERS = [{"name": "Doom"}, {"name": "Luck", "of": "player"}]


def kind(event):
    return type(event).__name__


def read_stressor(reader, events, params):
    now, attempt, night_is_on, sleepless = reader.now, (0, 0), False, []
    for event, following in zip(events, [*events[1:], None], strict=True):
        if night_is_on and kind(event) in ("NightBegan", "Kept", "KeptNoMore", "Won"):
            night_is_on = False
            reader.moment(["a night ends"])
        if kind(event) == "Won":
            reader.moment(["the game ends"])
        reader.lines.append(event)
        match kind(event):
            case "NightBegan":
                now.safe, now.round, night_is_on, sleepless = set(), event.night + 1, True, []
                reader.span_starts("night")
                reader.moment(["a night starts"])
            case "HourStruck":
                reader.moment(["a new hour begins"])
            case "Waited":
                reader.moment(["a player waits"], [event.seat])
            case "Focused" | "Played":
                attempt = (getattr(event, "worries", 0), event.limit)
            case "Slept":
                now.safe.add(event.seat)
                now.points[event.seat] += event.points
                reader.moment(["a player falls asleep"], [event.seat], leaving=True)
            case "Aborted" | "Failed":
                names = ["a player fails or aborts an attempt"]
                names += ["a player aborts an attempt"] if kind(event) == "Aborted" else []
                names += ["a player ends an attempt over the limit"] if attempt[0] > attempt[1] else []
                reader.moment(names, [event.seat])
            case "StayedAwake":
                sleepless.append(event.seat)
                if kind(following) != "StayedAwake":
                    reader.moment(["a player is still awake at 6 am"], sleepless)


def read_vesuvio(reader, events, params):
    now, squares, together, erupting, landed = reader.now, [0] * params.players, [], False, None
    now.standings, round_is_on = [0] * params.players, False

    def move_stone(stone, giver, taker):
        for seat, sign in ((giver, -1), (taker, 1)):
            if seat is not None:
                now.stones[seat] += sign
                now.points[seat] += sign * stone_kinds(params)[stone].worth

    def say_points():
        now.standings = [0 if seat in now.dead else max(0, now.points[seat]) for seat in now.seats]

    for event, following in zip(events, [*events[1:], None], strict=True):
        if round_is_on and kind(event) in ("RoundBegan", "Scored", "Won", "Stalled"):
            round_is_on = False
            say_points()
            reader.moment(["a round ends"])
            say_points()
        reader.lines.append(event)
        match kind(event):
            case "RoundBegan":
                now.round, round_is_on = event.number, True
                reader.span_starts("round")
                reader.moment(["a round starts"])
            case "Kept":
                move_stone(event.stone, None, event.seat)
            case "Gave":
                move_stone(event.stone, event.seat, event.to)
            case "Dropped":
                move_stone(event.stone, event.seat, None)
            case "Stepped" | "Slid":
                squares[landed := event.seat] = event.square
            case "Stopped" if not event.gifted:
                reader.moment(["a player stops with AP unspent"], [event.seat])
            case "Hindered":
                reader.moment(["a player hinders"], [event.seat], [event.other])
                reader.moment(["a player is hindered"], [event.other], [event.seat])
            case "Erupted":
                now.erupted, erupting = now.round, True
            case "Escaped" | "Died":
                (now.safe if kind(event) == "Escaped" else now.dead).add(event.seat)
                together.append(event.seat)
        if together and kind(following) not in ("Escaped", "Died", "CutOff"):
            reader.moment(["a player dies" if together[0] in now.dead else "a player escapes"], together, leaving=True)
            together = []
        if erupting and kind(following) != "Escaped":
            erupting = False
            reader.moment(["the volcano erupts"])
        if landed is not None and kind(following) != "Dropped":
            company = [seat for seat in active(now) if seat != landed and squares[seat] == squares[landed] != 0]
            if company:
                reader.moment(["a player lands on another player's square"], [landed], company)
            landed = None


GAMES = {
    "stressor": (read_stressor, {"nights": 3, "players": 3}, ["flusher", "random", "eager"], 0),
    "vesuvio": (read_vesuvio, {"equipment": False, "max_rounds": 9}, ["saboteur", "camper", "plodder", "camper"], -999),
}


def known_words(name, words):
    moments, facts, effects = (keys.split() for keys in WORDS[name])
    return replace(
        words,
        triggers=tuple(each for each in words.triggers if each.key in moments or each.counter is not None),
        facts=tuple(each for each in words.facts if each.key in facts),
        effects=tuple(each for each in words.effects if each.key in effects or each.counter is not None),
    )


def generated(name, seed):
    _, settings, bots, _ = GAMES[name]
    design, dice = Design.of(find_game(name), settings | {"counters": COUNTERS}, bots), random.Random(seed)
    words = known_words(name, design.params.vocabulary())
    while len(design.params.clauses) < 6:
        clause = random_clause(dice, words, f"Rule {len(design.params.clauses)}")
        conditions = [each.model_copy(update={"among": each.among[:1]}) for each in clause.conditions]
        plain = {"chance": 100, "die": False, "amount": 1 + clause.amount % 3, "conditions": conditions}
        if clause.when and clause.once != "turn":
            with suppress(InputError):
                design = design.changed({"clauses": [*design.params.clauses, clause.model_copy(update=plain)]})
    return design


def in_runs(lines):
    """Where players draw lots, the order within one rule's lines is not for a reader to know."""
    runs = groupby(lines, lambda line: line[0] if type(line) is tuple else None)
    return [line for rule, run in runs for line in (run if rule is None else sorted(run))]


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize(
    "seeds", [range(30), pytest.param(range(30, 1000), marks=pytest.mark.slow)], ids=["some", "many"]
)
def test_the_log_agrees_with_a_plain_reading_of_the_sentences(name, seeds):
    read, firings = GAMES[name][0], 0
    for seed in seeds:
        params = (design := generated(name, seed)).params
        log = [event for step in Match(design, seed).finish().events for event in step]
        sentences = [params.describe(clause) for clause in params.clauses]
        reader = Reader(sentences, params.players, GAMES[name][3])
        read(reader, [event for event in log if not isinstance(event, Fired)], params)
        told = [(each.row, each.target, each.amount) if isinstance(each, Fired) else each for each in log]
        assert in_runs(told) == in_runs(reader.lines), (seed, sentences)
        firings += sum(isinstance(event, Fired) for event in log)
    assert firings > 10 * len(seeds)
