"""What a check-up found."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from core.analysis.charts import BLUE, ORANGE, Chart, Label, Series
from core.analysis.checkup.checks import DOMINANT_STRATEGY, Check, Reading
from core.analysis.estimates import Estimate, interval
from core.engine.clauses.english import capital
from core.engine.clauses.reporting import unplayed
from core.engine.contract.box import counts_in_words
from core.engine.contract.design import Design
from core.engine.contract.params import Changes
from core.engine.playing.bots import LEARNER
from core.words import counted, listed

MOST_SHOWN = 5
FIRST_GAMES, KNOWING = "first games", "players who know the game"
NO_HELP = "None of the changes that Playbench tried helps without doing harm."
Stage = Literal["waiting", "played", "none"]  # how far the learners have got; "none" if the game has none


def table_name(bot: str) -> str:
    return f"{bot.partition(':')[0]} bots"


def among(bot: str) -> str:
    """Whom a table of this bot stands for."""
    return f"among {KNOWING}" if bot == LEARNER.name else f"in {FIRST_GAMES}"


@dataclass(frozen=True)
class Suggestion:
    changes: Changes
    idea: str  # the id of the game's idea that makes these changes, if one does
    words: str
    after: Reading | None  # the worst that the same check reads with the change made, if it reads anything
    cures: bool  # the check-up would no longer find the problem, at any table or count, nor anything new as grave
    side_effects: Sequence[str]  # the headlines of lesser problems that it brings on
    large_moves: Sequence[str]  # in the headline figures

    @property
    def as_json(self) -> dict[str, Any]:
        return {
            "text": self.words,
            "changes": self.changes,
            "idea": self.idea or None,
            "figure": self.after and self.after.estimate,
            "cures": self.cures,
            "side_effects": [*self.side_effects, *self.large_moves],
        }

    def effect(self, before: Reading) -> str:
        """Such as "Cures it: from 97% to 60%."."""
        said = "Cures it" if self.cures else "Helps, but does not cure it"
        said += f": from {before.figure} to {self.after.figure}." if self.after else "."
        costs = [*(f"But then: {headline}." for headline in self.side_effects), *(f"{m}." for m in self.large_moves)]
        return " ".join([said, *costs])


@dataclass(frozen=True)
class Problem:
    check: Check
    design: Design  # at the count that the figures are for
    table: str  # the bot whose figure is given
    by_table: Mapping[str, Reading]
    players: tuple[int, ...]  # the counts at which it holds
    by_guess: Mapping[str, Reading] = field(default_factory=dict)  # under Playbench's other guesses
    picture: Chart | None = None
    opposite: "Problem | None" = None  # a lesser problem that pulls the other way, at another table or count
    suggestions: Sequence[Suggestion] | None = None  # None until they have been looked for

    @property
    def id(self) -> str:
        return self.check.id

    @property
    def reading(self) -> Reading:
        return self.by_table[self.table]

    @property
    def key(self) -> str:
        return f"{self.id}:{self.reading.subject}"

    @property
    def headline(self) -> str:
        return self.reading.headline

    @property
    def shows_among(self) -> list[str]:
        return [bot for bot, each in self.by_table.items() if each.excess > 0]

    @property
    def holds_for(self) -> Literal["all", "some"]:
        return "all" if len(self.shows_among) == len(self.by_table) else "some"

    @property
    def _several_counts(self) -> bool:
        return len(self.design.counts) > 1

    @property
    def scope(self) -> str:
        """Who meets it, unless everybody does. A habit's headline reads as advice, so this says why it is a problem."""
        wins = [f"wins {self.reading.figure} of games"] if self.id == DOMINANT_STRATEGY else []
        counts = [f"with {counts_in_words(self.players)}"] if self._several_counts else []
        who = [among(self.table)] if self.holds_for == "some" else []
        return capital(", ".join([*wins, *counts, *who]))

    @property
    def text(self) -> str:
        """The finding, in one sentence with one figure."""
        count = f", with {counts_in_words([self.design.params.seats])}" if self._several_counts else ""
        who = f", {among(self.table)}" if self.holds_for == "some" else ""
        return f"{self.headline}: {self.reading.sentence}{count}{who}."

    @property
    def gone_with(self) -> list[str]:
        """The other guesses under which it is no problem."""
        return [words for words, each in self.by_guess.items() if each.excess <= 0]

    @property
    def evidence(self) -> list[str]:
        """What lies behind the sentence: each table, each count, the caveats, and the threshold."""
        first, said = self.reading, []
        for bot, each in self.by_table.items():
            doubt = f"{interval(each.estimate, each.unit, each.signed)}, from {counted(each.estimate.games, 'game')}"
            who = "A learner alone among the usual bots" if self.check.alone else f"{among(bot)} ({table_name(bot)})"
            said.append(f"{capital(who)}: {each.figure} (95% interval: {doubt}).")
        said += [first.aside] if first.aside else []
        if self._several_counts:
            clear = [count for count in self.design.counts if count not in self.players]
            elsewhere = f", and not with {counts_in_words(clear)}" if clear else ""
            said.append(f"It shows with {counts_in_words(self.players)}{elsewhere}.")
        if other := self.opposite:
            where = f"With {counts_in_words([other.design.params.seats])}, {among(other.table)}"
            said.append(f"{where}, {other.reading.sentence}, so do not go far the other way.")
        if self.gone_with:
            gone = [f"{words} ({self.by_guess[words].figure})" for words in self.gone_with]
            said.append(f"It rests on Playbench's guess at the layout: it goes away with {listed(gone, 'or')}.")
        elif self.by_guess:
            said.append(f"It shows with {len(self.by_guess)} other layouts too, so it rests on no guess at the layout.")
        threshold = self.check.threshold
        return [*said, f"It is a problem if {threshold[0].lower()}{threshold[1:]}"]

    @property
    def charts(self) -> list[Chart]:
        readings: dict[Label, Reading] = {
            capital(KNOWING if bot == LEARNER.name else FIRST_GAMES): each for bot, each in self.by_table.items()
        }
        series = Series(
            self.headline,
            {name: each.estimate for name, each in readings.items()},
            tone=[ORANGE if each.excess > 0 else BLUE for each in readings.values()],
            picks={name: each.example for name, each in readings.items()},
        )
        first = self.reading
        guide = (first.bar, f"a problem {'above' if first.over else 'below'} this")
        by_table = Chart("Does it depend on who plays?", "", "", [series], first.unit, guide=guide, signed=first.signed)
        return [*([self.picture] if self.picture else []), *([by_table] if len(readings) > 1 else [])]

    @property
    def as_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "text": self.text,
            "evidence": self.evidence,
            "holds_for": self.holds_for,
            "players": list(self.players),
            "figure": self.reading.estimate,
            "games": self.reading.estimate.games,
            "bot": self.table,
            "threshold": self.reading.bar,
            "tables": {bot: each.estimate for bot, each in self.by_table.items()},
            "rests_on_guess": bool(self.gone_with),
            "suggestions": self.suggestions or [],
        }


@dataclass(frozen=True)
class Checkup:
    design: Design
    games: int  # at each table
    seed: int
    problems: Sequence[Problem]  # gravest first
    headlines: Mapping[str, Mapping[str, Estimate]]  # by bot, then by metric, at the first of the design's counts
    learners: Stage
    guesses_tried: bool = True
    thresholds: Sequence[str] = field(default_factory=list)

    @property
    def findings(self) -> Sequence[Problem]:
        return self.problems[:MOST_SHOWN]

    @property
    def tables_in_words(self) -> str:
        return f"{listed(self.headlines)} bots, with {counts_in_words(self.design.counts)}"

    @property
    def blind_spots(self) -> list[str]:
        return unplayed(self.design.params)

    @property
    def clean_bill(self) -> str:
        return f"No problem found among {self.tables_in_words}."

    def once_known(self, metric: str, first_games: Estimate) -> Estimate | None:
        """A headline among learners, at the design's own count, if it differs from first games' by more than noise."""
        known = self.headlines.get(LEARNER.name, {}).get(metric)
        if known is None or first_games.low is None or self.design.params.seats not in self.design.counts:
            return None
        return known if known.below(first_games.low) or known.above(first_games.high or 0) else None

    def since(self, earlier: "Checkup") -> tuple[list[Problem], list[Problem]]:
        """The problems that have gone, and those that are new."""
        old, new = ({each.id for each in found.problems} for found in (earlier, self))
        return [p for p in earlier.problems if p.id not in new], [p for p in self.problems if p.id not in old]

    @property
    def as_json(self) -> dict[str, Any]:
        return {
            "game": self.design.game.name,
            "params": self.design.params.values,
            "players": list(self.design.counts),
            "games": self.games,
            "seed": self.seed,
            "findings": self.findings,
            "lesser_findings": self.problems[MOST_SHOWN:],
            "tables": self.headlines,
            "thresholds": self.thresholds,
            "blind_spots": self.blind_spots,
        }
