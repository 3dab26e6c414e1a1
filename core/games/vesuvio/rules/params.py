"""A design for Vesuvio: its settings, with any staged position, checked as a whole."""

import contextlib
from collections import Counter
from collections.abc import Mapping
from typing import Any, Self

from pydantic import Field, model_validator

from core.engine.clauses.clause import Clause
from core.engine.clauses.counters import with_counters
from core.engine.clauses.house import Entry
from core.engine.clauses.vocabulary import Vocabulary
from core.engine.contract.params import Params
from core.errors import InputError
from core.games.vesuvio.rules import notation
from core.games.vesuvio.rules.house.numbers import Printed
from core.games.vesuvio.rules.house.vocabulary import vocabulary
from core.games.vesuvio.rules.house.words import Do, Num, When
from core.games.vesuvio.rules.notation import DIRT, RIFT
from core.games.vesuvio.rules.settings import VesuvioSettings, as_text
from core.games.vesuvio.rules.staging import Position
from core.words import counted


class VesuvioParams(VesuvioSettings):
    staged: tuple[Position, ...] = Field(default=(), max_length=1)

    def __hash__(self) -> int:
        """Without the deck, which takes long to hash and is seldom all that differs."""
        return hash(tuple((vars(self) | {"cards": ()}).values()))

    def vocabulary(self) -> Vocabulary:
        printed = Printed(*(getattr(self, name) for name in Printed._fields))
        return with_counters(vocabulary(self.setting_numbers, printed), self.counters)

    @model_validator(mode="after")
    def _can_be_built(self) -> Self:
        for foot, head, _ in self.slope_list:
            if foot < 1 or head > self.top:
                raise InputError(f"slopes: {foot}-{head} is off the trail, which runs from 1 to {self.top}.")
        if self.dirt < 0:
            raise InputError(
                f"rifts, mines_1, mines_2 and mines_4 make {self.squares - self.dirt} tiles, and the board has only "
                f"{self.squares} squares. Use fewer, or raise tier_lengths."
            )
        if missing := sorted(notation.read_fixed(self.fixed_tiles).keys() - set(self.labels[1:])):
            raise InputError(f"fixed_tiles: this board has no square {missing[0]}. Free that tile first.")
        for tile, fixed in Counter(self.fixed.values()).items():
            if fixed > (tiles := self.tile_counts[tile]):
                kind = {DIRT: "dirt", RIFT: "rifts"}.get(tile, f"mines marked {tile}")
                raise InputError(f"fixed_tiles: too many squares are fixed as {kind}: {fixed}, of only {tiles} tiles.")
        if self.handicap != "none" and self.handicap_seat > self.players:
            raise InputError(f"handicap_seat is {self.handicap_seat}, but players is only {self.players}.")
        try:
            for position in self.staged:
                position.check(self)
        except InputError as error:
            raise InputError(f"The staged position cannot be set up: {error}") from None
        return self

    @classmethod
    def following(cls, values: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
        """The slopes move with the tiers, unless they are being set too."""
        result = super().following(values, changes)
        if "tier_lengths" in changes and "slopes" not in changes:
            with contextlib.suppress(InputError):  # `checked` will report what cannot be read
                old, new = (notation.read_tiers(str(as_text(each["tier_lengths"]))) for each in (values, changes))
                slopes, usual = notation.read_slopes(values["slopes"]), cls()
                if slopes == notation.move_slopes(usual.slope_list, usual.tiers, old):
                    slopes, old = usual.slope_list, usual.tiers  # so that rounding does not pile up, step after step
                result["slopes"] = notation.write_slopes(notation.move_slopes(slopes, old, new))
        return result

    @property
    def starts_midway(self) -> bool:
        return bool(self.staged)

    @property
    def own_entries(self) -> list[Entry]:
        return [entry for entry in super().own_entries if self.equipment or not entry.held]

    @property
    def deck(self) -> list[Entry]:
        """The kinds of equipment card that are in play."""
        return [entry for entry in self.entries if entry.held and entry.in_play and self.equipment]

    @property
    def deck_size(self) -> int:
        return sum(card.copies for card in self.cards) if self.equipment else 0

    def using(self, *words: Num | When | Do) -> list[Entry]:
        """The house rules and cards in play that have any of these numbers, moments or effects."""
        known = self.vocabulary()
        menus = {"number": known.numbers, "when": known.triggers, "effect": known.effects}
        wanted = {
            (field, each.key) for field, menu in menus.items() for each in menu for word in words if each.id is word
        }

        def uses(clause: Clause) -> bool:
            return clause.simulated and any(getattr(clause, field) == key for field, key in wanted)

        in_play = [entry for entry in self.entries if entry.in_play and (self.equipment or not entry.held)]
        return [entry for entry in in_play if any(map(uses, entry.rows.values()))]

    def list_changes(self, other: Params) -> list[str]:
        assert isinstance(other, VesuvioParams)
        start = "Play starts from a staged position" if self.staged else "Play starts in base camp"
        return super().list_changes(other) + ([start] if self.staged != other.staged else [])

    def lacking(self) -> dict[str, str]:
        cheering = "cheers is_cheered cheer_cost cheer_gift cheer_bonus"
        hindering = "hinders is_hindered hinder_cost hinder_debt hinder_suffered sieves sieve_stones sieve_cost"
        sliding = "slides drops slope_cost slide_cost slide_reach slide_drops stones_saved on_slope in_stride"
        gaps = (
            (not self.cheer, cheering, "Cheer is switched off"),
            (not self.hinder, hindering, "Hinder is switched off"),
            (self.players == 1, f"{cheering} {hindering} meets company", "there is only one player"),
            (not self.slope_list, sliding, "the mountain has no slopes"),
            (not self.using(Num.SIEVE_STONES), "sieves sieve_cost", "no card or rule gives a sieve"),
            (not self.using(Num.PICK_STONES), "pick_cost", "no card or rule gives a pick"),
            (not self.using(Num.LAVA_TURNS), "survives_lava suit_working", "no card or rule protects from lava"),
            (not self.using(When.SPECIAL_ACTION), "special_cost", "no card or rule makes a special action"),
            (not self.deck_size, "draw_card lose_card steal_card", "there is no equipment"),
            (self.deck_size <= self.cards_each * self.players and not self.staged, "draw_card", "no card is left over"),
            (self.staged, "game_starts", "play starts from a staged position"),
        )
        return super().lacking() | {
            key: why for applies, keys, why in reversed(gaps) if applies for key in keys.split()
        }

    def warnings(self) -> list[str]:
        found, places = [*self.never_erupts(), *super().warnings()], self.cards_each * self.players
        if 0 < self.deck_size < places and self.deck_size % self.players and not self.staged:
            found.append(
                f"The deck has {counted(self.deck_size, 'equipment card')}, which {self.players} players cannot share "
                "evenly. Add or remove cards."
            )
        return found

    def never_erupts(self) -> list[str]:
        """Why the volcano cannot erupt, if that can be told without playing."""
        stirring = (Num.ADDED_TO_TOTAL, Num.DIG_STONES, Do.DRAW, Do.DRAW_HIGHER, Do.MAKE_MINE, Do.RAISE_TOTAL, Do.ERUPT)
        if self.staged or self.using(*stirring):
            return []
        draws = sum(self.tile_counts[tile] * mine.stones for tile, mine in self.yields.items())
        if not draws:
            return ["This volcano can never erupt: the board has no mines."]
        counts = self.eruption_counts == "stones"
        adds = [1 if counts else kind.worth for stack in self.stacks for kind in stack for _ in range(kind.copies)]
        most = sum(sorted(adds, reverse=True)[: draws * self.mine_uses or None])
        if most <= self.eruption_threshold:
            return [
                f"This volcano can never erupt: the total cannot pass {most}, and the threshold is "
                f"{self.eruption_threshold}."
            ]
        return []
