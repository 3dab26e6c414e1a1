"""Vesuvio's stacks as a spreadsheet: a row for each kind of stone."""

from collections.abc import Sequence

from core.errors import InputError, unknown
from core.formats.sheets import Row, read_sheet
from core.games.vesuvio.rules.notation import MAX_STONES, MAX_WORTH, TIERS, Kind, checked_stack, write_stack
from core.games.vesuvio.rules.params import VesuvioParams

_HEADINGS = {
    "tier": r"tier|stack|colou?r|deck",
    "name": r"(stone |card )?name|stone|kind|card",
    "value": r"value|worth|points?",
    "count": r"count|copies|quantity|qty|amount",
}


def stack_rows(params: VesuvioParams) -> list[dict[str, str | int]]:
    rows: list[dict[str, str | int]] = []
    for tier, stack in zip(TIERS, params.stacks, strict=True):
        kinds = [(kind.called(tier), kind.worth, kind.copies) for kind in stack] or [("", 0, 0)]
        rows += [{"tier": tier, "name": name, "value": worth, "count": copies} for name, worth, copies in kinds]
    return rows


def stacks_from(rows: Sequence[Row]) -> dict[str, str]:
    """The settings of the tiers that the rows mention. A blank tier continues the one above, as merged cells do."""
    stacks: dict[str, list[Kind]] = {}
    tier = ""
    for row in rows:
        tier = row.cells["tier"].casefold() or tier
        if tier not in TIERS:
            raise row.error(str(unknown("tier", tier, TIERS)) if tier else "the tier is empty.")
        kind = Kind(row.whole("count", 0, MAX_STONES), row.whole("value", 0, MAX_WORTH))
        if (name := row.cells.get("name", "")).casefold() != kind.called(tier).casefold():
            kind = kind._replace(name=name)
        try:
            stacks[tier] = checked_stack(tier, [*stacks.get(tier, []), kind])
        except InputError as error:
            raise row.error(str(error)) from None
    if not stacks:
        raise InputError("The sheet has headings, but no stones under them.")
    return {tier: write_stack(kinds) for tier, kinds in stacks.items()}


def read_stacks(data: bytes) -> dict[str, str]:
    return stacks_from(read_sheet(data, _HEADINGS, ("tier", "value", "count")))
