"""Vesuvio's charts."""

from dataclasses import replace
from typing import cast

from core.analysis.charts import GREEN, ORANGE, PURPLE, RED, SKY, Chart, Series, Source
from core.analysis.estimates import Estimate
from core.games.vesuvio.rules.notation import MINES, TIERS
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.studies.drawing import board_picture, heat_picture

NO_ERUPTION = "The volcano never erupted, so there is nothing to show. Try a lower threshold, or richer stones."
LONG_TAIL = 4  # rounds of rare, late eruptions that would squeeze the other bars
_SPENT = {"Walking": "walking", "Digging": "digging", "Sliding": "sliding", "On others": "meddling", "Lost": "unspent"}
_CARD, _CARD_LABEL = "win_share_with_", "Wins with the "


def _chart(title: str, x_label: str, y_label: str, *series: Series) -> Chart:
    return Chart(title, x_label, y_label, series, if_empty=NO_ERUPTION)


def eruption_rounds(source: Source) -> Chart:
    bins = source.summary.bins("eruption_round", source.arm)
    erupted, note = [value for value in bins.filled if value], ""
    if erupted and erupted[0] <= (usual := bins.quantile(0.999)) < erupted[-1] - LONG_TAIL:
        note = f"The latest 0.1% of games, up to round {erupted[-1]}, are off the chart."
        erupted = [value for value in erupted if value <= usual]
    span = range(erupted[0], erupted[-1] + 1) if erupted else range(0)
    rounds = source.histogram("eruption_round", "Games", span, tone=ORANGE)
    return replace(_chart("When does it erupt?", "Round", "Share of all games", rounds), note=note)


def fates(source: Source) -> Chart:
    bins = source.summary.bins("fate", source.arm)
    scores = range(1, bins.quantile(0.999) + 1)
    escaped = source.histogram("fate", "Escaped", scores, lambda fate: fate - 1)
    died = replace(source.histogram("fate", "Died", [0], lambda _: -2, RED), apart=True)
    title, x_label = "What do players carry off?", "Score, with the dead apart on the left"
    cut_off = bins.span.stop > scores.stop
    note = f"The top 0.1% of scores, up to {bins.span.stop - 2}, are off the chart." if cut_off else ""
    return replace(_chart(title, x_label, "Share of players", escaped, died), note=note)


def mines_called(source: Source, mine: int) -> str:
    """Such as "1 AP mines"."""
    return source.known[f"stones_mine_{mine}"].label.removeprefix("Stones from ")


def stones_by_mine(source: Source) -> Chart:
    """By the number on the tile, which is the same in two designs whatever a dig costs."""
    stones = source.metrics("Stones", {f"Marked {mine}": f"stones_mine_{mine}" for mine in MINES}, PURPLE)
    return _chart("Which mines are worth digging?", "The number on the mine", "Share of stones kept", stones)


def cards_in(source: Source) -> dict[str, str]:
    """For each equipment card, the metric of its holder's wins, and its name."""
    metrics = source.known.items()
    return {name: metric.label.removeprefix(_CARD_LABEL) for name, metric in metrics if name.startswith(_CARD)}


def wins_by_card(source: Source) -> Chart:
    cards = cards_in(source)
    order = sorted(cards, key=lambda name: -(source.summary.estimate(name, source.arm).value or 0))
    wins = source.metrics("Wins", {cards[name].capitalize(): name for name in order})
    return replace(_chart("How often does each card's holder win?", "", "Wins", wins), sideways=True)


def _on_the_mountain(source: Source, title: str, histogram: str, note: str, if_empty: str) -> Chart:
    params = cast(VesuvioParams, source.design.params)
    bins = source.summary.bins(histogram, source.arm)
    shares: dict[int, Estimate] = {square: bins.share(square) for square in range(1, params.squares + 1)}
    picture = heat_picture(params, title, shares) if bins.filled else ""
    note = f"{note} Point at a square for its interval." if picture else ""
    return Chart(title, "", "", [], note=note, picture=picture, if_empty=if_empty)


def where_players_go(source: Source) -> Chart:
    note = "Percentage of games in which somebody stands there."
    return _on_the_mountain(source, "Where do players go?", "visited", note, NO_ERUPTION)


def headline_charts(source: Source) -> list[Chart]:
    spent = source.metrics("Action points", {label: f"ap_{name}" for label, name in _SPENT.items()}, SKY)
    stones = source.metrics("Stones", {tier.title(): f"stones_{tier}" for tier in TIERS}, [GREEN, ORANGE, RED])
    return [
        eruption_rounds(source),
        fates(source),
        where_players_go(source),
        stones_by_mine(source),
        source.wins_by_seat(NO_ERUPTION),
        _chart("What are action points spent on?", "", "Share of action points", spent),
        _chart("Where do the stones come from?", "Tier", "Share of stones kept", stones),
    ]


def board_charts(source: Source) -> list[Chart]:
    params = cast(VesuvioParams, source.design.params)
    slopes = " The blue paths are slopes." if params.slope_list else ""
    key = f"Circles are the green tier, squares the orange, and hexagons the red.{slopes}"
    return [Chart("What does the mountain look like?", "", "", [], note=key, picture=board_picture(params, pale=True))]


def shape_charts(source: Source) -> list[Chart]:
    height, speed = (
        source.outcomes("survival_by_height", "Escape"),
        source.outcomes("survival_by_speed", "Escape", PURPLE),
    )
    chosen = "Bots choose how high to go, so this shows what went together, not what caused what."
    return [
        _on_the_mountain(
            source, "Where do players die?", "died_on", "Percentage of all deaths.", "Nobody died in these games."
        ),
        Chart(
            "Is higher riskier?",
            "Highest square reached",
            "Share who escape",
            [height],
            note=chosen,
            if_empty=NO_ERUPTION,
        ),
        Chart(
            "How deadly is fast lava?",
            "Squares in the lava's first advance",
            "Share who escape",
            [speed],
            if_empty=NO_ERUPTION,
        ),
        *source.shape("round"),
    ]
