"""What is measured. A metric is a formula over sums of result columns, so chunks of games merge by adding."""

from dataclasses import dataclass

from core.engine.contract.state import WHOLE_WIN, Result

SHARE = "share"
STALL_RATE = "stall_rate"  # the metric of a game that may never finish; its other figures leave those games out


@dataclass(frozen=True)
class Metric:
    """`scale` × sum of the `top` columns / sum of `bottom`. With `squares`, the standard deviation about that mean.

    A column is a field of the game's Result; `score.2` is one element of an array, and `score` is all of them.
    """

    name: str
    label: str
    unit: str  # SHARE, or a plural such as "points"
    top: str
    bottom: str
    squares: str = ""
    scale: float = 1.0
    words: tuple[str, str] = ("higher", "lower")  # for a difference
    help: str = ""
    gap: "Metric | None" = None  # a further figure: the highest of the metrics that name it here, minus the lowest
    weights: tuple[tuple[str, float], ...] = ()  # in place of `top` alone: several columns, and what each counts for

    @property
    def terms(self) -> tuple[tuple[str, float], ...]:
        return self.weights or ((self.top, 1.0),)


@dataclass(frozen=True)
class Histogram:
    """Counts the values in the `of` columns, skipping negative ones and games whose `when` column is 0.

    With `outcome`, it also sums that column (element by element) within each bin. With `bits`, the columns are
    a set, 30 members to a column, and each member is counted.
    """

    name: str
    of: str
    when: str = "played"
    outcome: str = ""
    bits: bool = False


@dataclass(frozen=True)
class Notable:
    """A game worth opening: one from the lowest, middle or highest bin of a histogram, or from a given bin."""

    label: str
    histogram: str
    where: str | int


def columns(result: type[Result], name: str) -> list[int]:
    """Where a column, or each element of an array, stands in a row."""
    field, _, element = name.partition(".")
    dtype, offset = result.layout.fields[field][:2]  # type: ignore[index]
    places = list(range(offset // 4, (offset + dtype.itemsize) // 4))
    return [places[int(element)]] if element else places


SEAT_GAP = Metric(
    "seat_gap", "Gap between seats", SHARE, "", "", help="The best seat's share of wins minus the worst seat's."
)


def seat_metrics(players: int) -> list[Metric]:
    """Wins and scores by seat."""
    seats, win = range(1, players + 1), 1 / WHOLE_WIN
    return [
        *(
            Metric(f"win_share_seat_{n}", f"Seat {n} wins", SHARE, f"win.{n - 1}", "counted", scale=win, gap=SEAT_GAP)
            for n in seats
        ),
        *(Metric(f"score_mean_seat_{n}", f"Seat {n} score", "points", f"score.{n - 1}", "counted") for n in seats),
    ]


def shape_metrics(period: str) -> list[Metric]:
    """The shape of a game that is played in `period`s, such as "rounds"."""
    return [
        Metric("length_mean", "Game length", period, "length", "counted", words=("longer", "shorter")),
        Metric("margin_mean", "Winning margin", "points", "margin", "contested", words=("wider", "narrower")),
        Metric("lead_changes_mean", "Lead changes", "changes", "lead_changes", "contested", words=("more", "fewer")),
        Metric(
            "settled_share",
            "Winner settled after",
            SHARE,
            "settled",
            "contested_length",
            words=("later", "earlier"),
            help="How much of the game had been played when the winner took the lead for good.",
        ),
    ]


SCORE_MEAN = Metric("score_mean", "Average score", "points", "score", "players")
SHAPE_HISTOGRAMS = (
    Histogram("length", "length", "counted"),
    *(Histogram(name, name, "contested") for name in ("margin", "lead_changes", "settled", "comeback")),
)
SHAPE_NOTABLES = (
    Notable("A typical game", "margin", "middle"),
    Notable("The closest finish", "margin", "lowest"),
    Notable("The biggest comeback", "comeback", "highest"),
)
