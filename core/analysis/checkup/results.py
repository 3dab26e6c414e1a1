"""What a check-up found."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from core.analysis.charts import BLUE, ORANGE, Chart, Label, Series
from core.analysis.checkup.checks import Check, Reading
from core.analysis.estimates import Estimate, interval
from core.engine.clauses.reporting import blind_spots
from core.engine.contract.design import Design
from core.engine.contract.params import Changes
from core.words import counted, listed

MOST_SHOWN = 5


def table_name(bot: str) -> str:
    """Such as "gambler bots"."""
    return f"{bot.partition(':')[0]} bots"


@dataclass(frozen=True)
class Suggestion:
    changes: Changes
    idea: str  # the id of the game's idea that makes these changes, if one does
    words: str
    after: Reading  # the worst that the same check reads with the change made, at the same table
    side_effects: Sequence[str]  # the headlines of lesser problems that it brings on

    @property
    def cures(self) -> bool:
        return self.after.excess < 0

    @property
    def as_json(self) -> dict[str, Any]:
        found = {"figure": self.after.estimate, "cures": self.cures, "side_effects": self.side_effects}
        return {"text": self.words, "changes": self.changes, "idea": self.idea or None, **found}

    def effect(self, before: Reading) -> str:
        """Such as "Cures it: from 97% to 60%."."""
        said = f"{'Cures it' if self.cures else 'Helps'}: from {before.figure} to {self.after.figure}."
        moved = [self.after.headline] * (not self.cures and self.after.headline != before.headline)
        return " ".join([said, *(f"But then: {headline}." for headline in (*moved, *self.side_effects))])


@dataclass(frozen=True)
class Problem:
    check: Check
    table: str  # the first at which it is clear
    by_table: Mapping[str, Reading]
    by_guess: Mapping[str, Reading]  # at that table, under Playbench's other guesses
    picture: Chart | None = None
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
    def holds_for(self) -> Literal["all", "some"]:
        return "all" if all(each.excess > 0 for each in self.by_table.values()) else "some"

    @property
    def scope(self) -> str:
        return "At every table" if self.holds_for == "all" else "Depends on who plays"

    @property
    def gone_with(self) -> list[str]:
        """The other guesses under which it is no problem."""
        return [words for words, each in self.by_guess.items() if each.excess <= 0]

    @property
    def evidence(self) -> str:
        """The figure; then the other tables; then Playbench's other guesses."""
        said = [f"{self.reading.sentence}, among {table_name(self.table)}."]
        others = {bot: each for bot, each in self.by_table.items() if bot != self.table}
        for opening, wrong in (("It also shows among", True), ("It does not show among", False)):
            tables = [
                f"{table_name(bot)} ({each.figure})" for bot, each in others.items() if (each.excess > 0) == wrong
            ]
            said += [f"{opening} {listed(tables, 'and' if wrong else 'or')}."] * bool(tables)
        if self.gone_with:
            gone = [f"{words} ({self.by_guess[words].figure})" for words in self.gone_with]
            said.append(f"It rests on Playbench's guess at the layout: it goes away with {listed(gone, 'or')}.")
        elif self.by_guess:
            said.append(
                f"It shows with {len(self.by_guess)} other layouts too, so it does not rest on Playbench's guess."
            )
        return " ".join(said)

    @property
    def method(self) -> str:
        first = self.reading
        doubt = f"{interval(first.estimate, first.unit, first.signed)}, over {counted(first.estimate.games, 'game')}"
        threshold = self.check.threshold
        return f"95% interval: {doubt}. It is a problem if {threshold[0].lower()}{threshold[1:]}"

    @property
    def text(self) -> str:
        return f"{self.headline}. {self.evidence}"

    @property
    def charts(self) -> list[Chart]:
        readings: dict[Label, Reading] = {bot.partition(":")[0]: each for bot, each in self.by_table.items()}
        series = Series(
            self.headline,
            {name: each.estimate for name, each in readings.items()},
            tone=[ORANGE if each.excess > 0 else BLUE for each in readings.values()],
            picks={name: each.example for name, each in readings.items()},
        )
        first = self.reading
        guide = (first.bar, f"a problem {'above' if first.over else 'below'} this")
        title = "Does it depend on who plays?"
        by_table = Chart(title, "Who plays", "", [series], first.unit, guide=guide, signed=first.signed)
        if self.picture and len(readings) == 1:
            return [self.picture]
        return [self.picture, by_table] if self.picture else [by_table]

    @property
    def as_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "text": self.text,
            "holds_for": self.holds_for,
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
    games: int  # at each cheap table
    seed: int
    problems: Sequence[Problem]  # gravest first
    headlines: Mapping[str, Mapping[str, Estimate]]  # by table, then by metric
    strong: Literal["waiting", "played", "too long", "none"]  # what became of strong play
    guesses_tried: bool = True
    thresholds: Sequence[str] = field(default_factory=list)

    @property
    def findings(self) -> Sequence[Problem]:
        return self.problems[:MOST_SHOWN]

    @property
    def tables_in_words(self) -> str:
        tables = f"{listed(bot.partition(':')[0] for bot in self.headlines)} bots"
        return tables + " (strong play would take too long)" * (self.strong == "too long")

    @property
    def blind_spots(self) -> list[str]:
        bots = [choice.bot for bot in self.headlines for choice in self.design.seated(bot).choices]
        return blind_spots(self.design.params, bots)

    @property
    def clean_bill(self) -> str:
        return f"No problem found among {self.tables_in_words}."

    def across_tables(self, metric: str) -> list[float]:
        """A headline's value at each table that has one."""
        return [value for figures in self.headlines.values() if (value := figures[metric].value) is not None]

    @property
    def as_json(self) -> dict[str, Any]:
        return {
            "game": self.design.game.name,
            "params": self.design.params.values,
            "games": self.games,
            "seed": self.seed,
            "findings": self.findings,
            "lesser_findings": self.problems[MOST_SHOWN:],
            "tables": self.headlines,
            "thresholds": self.thresholds,
            "blind_spots": self.blind_spots,
        }
