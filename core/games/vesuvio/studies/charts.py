"""Vesuvio's charts."""

from dataclasses import replace
from typing import cast

from core.analysis.charts import BLUE, GREEN, GREY, ORANGE, PURPLE, RED, Chart, Series, Source
from core.analysis.estimates import Estimate
from core.games.vesuvio.rules.notation import TIERS
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.studies.drawing import heat_picture

NO_ERUPTION = "The volcano never erupted, so there is nothing to show. Try a lower threshold, or richer stones."


def headline_charts(source: Source) -> list[Chart]:
    rounds, fates = (source.summary.bins(name, source.arm) for name in ("eruption_round", "fate"))
    erupted = [value for value in rounds.filled if value]
    span = range(erupted[0], erupted[-1] + 1) if erupted else range(0)
    from_nought = range(span.start - 1, span.stop) if span else span
    so_far = Series("Erupted", {n: rounds.share_up_to(range(1, n + 1)) for n in from_nought}, "line", ORANGE)
    escaped = source.histogram("fate", "Escaped", range(1, fates.span.stop), lambda fate: fate - 1)
    died = replace(source.histogram("fate", "Died (score 0)", [0], lambda _: -2, RED), hatched=True)
    endings = {"Players who escape": "survival_rate", "Wipe-outs": "wipeout_rate", "Stalls": "stall_rate"}
    stones = source.metrics("Stones", {tier.title(): f"stones_{tier}" for tier in TIERS}, [GREEN, ORANGE, RED])
    charts = [
        Chart(
            "When does it erupt?",
            "Round",
            "Share of all games",
            [source.histogram("eruption_round", "Games", span, tone=ORANGE)],
        ),
        Chart(
            "What do players carry off?", "Score, with the dead apart on the left", "Share of players", [escaped, died]
        ),
        Chart("Has it erupted yet?", "By the end of round", "Share of all games", [so_far]),
        Chart(
            "Who gets out?",
            "",
            "Share",
            [source.metrics("Share", endings, [BLUE, RED, GREY])],
            note="A wipe-out is a game that nobody escapes. A stall never erupts, and is left out of the other two.",
        ),
        source.wins_by_seat(),
        Chart("Where do the stones come from?", "Tier", "Share of stones kept", [stones]),
    ]
    return [replace(chart, if_empty=NO_ERUPTION) for chart in charts]


def _on_the_mountain(source: Source, title: str, histogram: str, note: str, if_empty: str) -> Chart:
    params = cast(VesuvioParams, source.summary.run.designs[source.arm].params)
    bins = source.summary.bins(histogram, source.arm)
    shares: dict[int, Estimate] = {square: bins.share(square) for square in range(1, params.squares + 1)}
    picture = heat_picture(params, title, shares) if bins.filled else ""
    note = f"{note} {max(share.games for share in shares.values()):,} games. Point at a square for its interval."
    return Chart(title, "", "", [], note=note * bool(picture), picture=picture, if_empty=if_empty)


def shape_charts(source: Source) -> list[Chart]:
    height, speed = (
        source.outcomes("survival_by_height", "Escape"),
        source.outcomes("survival_by_speed", "Escape", PURPLE),
    )
    chosen = "Bots choose how high to go, so this shows what went together, not what caused what."
    return [
        _on_the_mountain(
            source,
            "Where do players go?",
            "visited",
            "Percentage of games in which somebody stands there.",
            NO_ERUPTION,
        ),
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
