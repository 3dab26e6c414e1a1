"""What the rest of Playbench says of a designer's rules: in the rulebook, the log, the metrics and beside figures."""

from typing import Any, NamedTuple

from core.engine.clauses.english import capital, quantity, say, somebody
from core.engine.clauses.house import Entry, HouseParams
from core.engine.clauses.records import MAX_ENTRIES, Fired, Modified
from core.engine.contract.game import Line, Ruling, Voice
from core.engine.contract.metrics import SHARE, Metric
from core.engine.contract.params import Params
from core.engine.contract.state import NOBODY
from core.words import listed


def own_entries(params: Params) -> list[Entry]:
    return params.own_entries if isinstance(params, HouseParams) else []


def own_rulings(params: Params) -> list[Ruling]:
    if not isinstance(params, HouseParams):
        return []
    words = params.vocabulary()
    titles = [f"{entry.name} ({words.card})" if entry.held else entry.name for entry in params.own_entries]
    return [
        *(
            Ruling(f"N{place}", "designer", "By the number of players", params.describe(each))
            for place, each in enumerate(params.by_players, 1)
        ),
        *(
            Ruling(f"K{place}", "designer", f"{capital(each.name)} (counter)", params.describe(each))
            for place, each in enumerate(params.counters, 1)
        ),
        *(
            Ruling(entry.rule, "designer", capital(title), entry.text(words))
            for entry, title in zip(params.own_entries, titles, strict=True)
        ),
    ]


class Count(NamedTuple):
    name: str
    seat: int | None  # None for the table's
    value: int


def counters_of(params: Params, state: Any) -> list[Count]:
    """What the designer's counters stand at. Everybody may see them."""
    return [
        Count(counter.name, seat, int(state.firings.counters[place][NOBODY if seat is None else seat]))
        for place, counter in enumerate(params.counters if isinstance(params, HouseParams) else ())
        for seat in (range(params.seats) if counter.of == "player" else [None])
    ]


def share_metric(entry: Entry) -> Metric:
    label = f"Games in which “{entry.name}” fires"
    return Metric(f"fired_{entry.key}", label, SHARE, f"fired.{entry.number}", "played", words=("more", "fewer"))


def times_metric(entry: Entry) -> Metric:
    label, top = f"Firings of “{entry.name}” in a game", f"fired.{MAX_ENTRIES + entry.number}"
    return Metric(f"times_fired_{entry.key}", label, "times", top, "played", words=("more", "fewer"))


def firing_metrics(params: Params) -> list[Metric]:
    simulated = [entry for entry in own_entries(params) if entry.simulated]
    return [metric(entry) for entry in simulated for metric in (share_metric, times_metric)]


def is_private(params: Params, event: Modified) -> bool:
    assert isinstance(params, HouseParams)
    clause = next(entry.rows[event.row] for entry in params.entries if event.row in entry.rows)
    return params.vocabulary().number[clause.number].private


def narrate_firing(params: Params, event: Fired | Modified, voice: Voice) -> Line:
    assert isinstance(params, HouseParams)
    entry = next(entry for entry in params.entries if event.row in entry.rows)
    clause, words, names = entry.rows[event.row], params.vocabulary(), [*voice.names, ""]  # the last is NOBODY's
    if isinstance(event, Modified):
        number = words.number[clause.number]
        whose = "" if event.seat == NOBODY else f"for {names[event.seat]}, "
        phrase = say(number.phrase, somebody(names[event.seat]))
        text = f"{whose}{phrase} is {quantity(event.now, number.unit)}, not {event.was}"
    else:
        effect = words.effect[clause.effect]
        doer = somebody(names[event.seat if effect.between_two else event.target])
        text = say(effect.phrase, doer, n=quantity(event.amount, effect.unit), whom=names[event.target])
        text += f", to {event.now}" if effect.counter is not None and effect.counted else ""
    return Line(f"{capital(entry.name)}: {text}.", entry.rule, major=isinstance(event, Fired))


def unplayed(params: Params) -> list[str]:
    entries = [entry for entry in own_entries(params) if any(each.on and each.text for each in entry.rows.values())]
    names = listed(f"“{entry.name}”" for entry in entries)
    return [f"What you wrote in your own words is not simulated: {names}."] if entries else []
