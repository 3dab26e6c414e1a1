"""Which designs count as the same rules, and who plays when designs are compared."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from core.engine.contract.design import Design, with_like_players
from core.errors import InputError


def same_rules(one: Design, other: Design) -> bool:
    """The bots and the box may differ."""
    return (one.game, one.params) == (other.game, other.params)


def played_as(design: Design, seated: Design) -> Design:
    """The rules of one design, with the bots of another."""
    return replace(design, chosen=seated.with_params(design.params).chosen)


def _at_one_count(base: Design, *others: Design) -> tuple[Design, ...]:
    """A baseline is played by as many as the others, unless it cannot be, or the count is what is being compared."""
    if len({each.params.seats for each in others}) == 1:
        with suppress(InputError):
            alike = base.with_seats(others[0].params.seats)
            if not any(same_rules(alike, each) for each in others):
                return alike, *others
    return base, *others


def on_equal_terms(designs: Sequence[Design], seated: Design) -> tuple[Design, ...]:
    """All with the bots of `seated`, unless they differ in nothing but their bots: then those are what is compared."""
    if all(same_rules(design, designs[0]) for design in designs):
        return tuple(designs)
    return with_like_players([played_as(design, seated) for design in _at_one_count(*designs)])


def changes_from(base: Design, design: Design) -> list[str]:
    """In the settings, and in who plays."""
    base, design = with_like_players([base, design])
    changes, seats = design.changes_in_words(base.params), min(len(base.bots), len(design.bots))
    if base.bots[:seats] != design.bots[:seats]:
        changes.append(f"Played by {design.table_in_words} (not {base.table_in_words})")
    return changes
