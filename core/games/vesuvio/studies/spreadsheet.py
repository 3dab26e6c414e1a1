"""Vesuvio's stacks as a spreadsheet: a row for each kind of stone, or for each stone."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from unicodedata import normalize

from core.errors import InputError, settled_by, unknown
from core.formats.imports.columns import Column, Role, Sheet, folded
from core.formats.imports.questions import ask_about_columns
from core.formats.imports.reading import Importer, Note, Reading
from core.formats.sheets import Row
from core.games.vesuvio.rules.notation import MAX_STONES, MAX_WORTH, TIERS, Kind, checked_stack, read_stack, write_stack
from core.games.vesuvio.rules.params import VesuvioParams
from core.words import counted, listed

StackSettings = dict[str, str]
_COPIES = r"count|copies|quantity|qty|(no |number |num )(of )?(cards|copies|stones)|(card|stone) count"
_SERIAL = re.compile(r"(card |stone )?(id|no\.?|#|index|ref)")


def stack_rows(params: VesuvioParams) -> list[dict[str, str | int]]:
    rows: list[dict[str, str | int]] = []
    for tier, stack in zip(TIERS, params.stacks, strict=True):
        named = [(kind.called(tier), kind.worth, kind.copies) for kind in stack] or [("", 0, 0)]
        rows += [{"tier": tier, "name": name, "value": worth, "count": copies} for name, worth, copies in named]
    return rows


def _tier_named(text: str) -> str:
    """The tier in "Red" or "red stones"; none in "old red", which may be something else."""
    found = re.fullmatch(
        r"(tier |stack )?(\w+)( tier| stack| stones| deck| cards)?[:.]?", normalize("NFKC", text).strip().casefold()
    )
    return found[2] if found and found[2] in TIERS else ""


def _whole(row: Row, role: str, most: int) -> int:
    """As on a card list: "x5", "5x" or "6 VP"."""
    return row.whole(
        role, 0, most, re.sub(r"(?i)^[x×] ?(?=\d)|(?<=\d) ?([x×]|vps?|pts?|points?)$", "", row.cells[role])
    )


def _is_serial(sheet: Sheet, column: Column) -> bool:
    """A column headed "No." may number the rows, or count the copies."""
    texts = sheet.words(column)
    rising = len(set(texts)) == len(texts) and texts == sorted(texts, key=lambda text: (len(text), text))
    return bool(_SERIAL.fullmatch(heading := folded(column.heading))) and (rising or heading.endswith("id"))


def stacks_from(rows: Sequence[Row]) -> StackSettings:
    """The settings of the tiers that the rows mention. A blank tier continues the one above, as merged cells do.

    A row with no count is one stone, and joins others that are like it.
    """
    stacks: dict[str, list[Kind]] = {}
    written = ""
    for row in rows:
        written = row.cells.get("tier") or written
        if not (tier := _tier_named(written)):
            raise row.error(str(unknown("tier", written.casefold(), TIERS)) if written else "the tier is empty.")
        copies = _whole(row, "count", MAX_STONES) if row.cells.get("count") else 1
        kind, stack = Kind(copies, _whole(row, "value", MAX_WORTH)), list(stacks.get(tier, []))
        if (name := row.cells.get("name", "")).casefold() != kind.called(tier).casefold():
            kind = kind._replace(name=name)
        alike = [place for place, other in enumerate(stack) if other._replace(copies=1) == kind]
        if alike and not row.cells.get("count"):
            stack[alike[0]] = kind._replace(copies=stack[alike[0]].copies + 1)
        else:
            stack.append(kind)
        try:
            stacks[tier] = checked_stack(tier, stack)
        except InputError as error:
            raise row.error(str(error)) from None
    if not stacks:
        raise InputError("The sheet has headings, but no stones under them.")
    return {tier: write_stack(stack) for tier, stack in stacks.items()}


class StackImporter(Importer[StackSettings]):
    foreign_headings = r"(total |final |player \d )?scores?( ?\d)?|eruption.round", "game.*|date|player.*"
    foreign = "This is a list of real games, not of stones. It belongs in Notebook.", "Pass it to playbench playtests."
    roles = (
        Role("tier", ("tier|stack", "colou?r|deck|zone")),
        Role("name", ("(stone |card )?name", "(card )?title", "stone|kind|card|gem")),
        Role("value", ("(point |stone )?value|worth|(victory )?points?|vps?|pts",), numeric=True),
        Role("count", (_COPIES, "amount"), numeric=True),
    )

    def belong_together(self, titles: Sequence[str]) -> bool:
        return len({_tier_named(title) for title in titles} - {""}) == len(titles)

    def is_remark(self, row: Row) -> bool:
        """A tier alone heads the rows below it, and a name alone is a stone that lacks its value."""
        return not _tier_named(row.cells.get("tier", "")) and len(row.cells.get("name", "").split()) not in (1, 2, 3)

    def settle(self, sheet: Sheet, reading: Reading[StackSettings]) -> None:
        tiers = [each for each in sheet.unknown if all(map(_tier_named, sheet.words(each)))]
        if len(tiers) == 1 and not sheet.having("tier"):  # whatever its heading, it holds nothing else
            tiers[0].role = "tier"
        figures = [each for each in sheet.unknown if any(re.match(r"[x×]? ?\d", text) for text in sheet.words(each))]
        figures = [each for each in figures if not _is_serial(sheet, each)]
        for role in ("value", "count"):
            if not sheet.having(role):
                ask_about_columns(figures[:1], f"No column is headed {role}, and {{}} holds numbers.", role)
        for role in ("value",) if _tier_named(sheet.grid.title) else ("tier", "value"):
            if not sheet.having(role):
                text = f"No column is headed {role}. The columns are tier, name, value and count."
                raise settled_by(text, f"Name it with --column HEADING={role}.")
        if not sheet.header.cells and not sheet.having("name"):
            ask_about_columns(sheet.unknown[:1], "Column {} may hold the stones' names.", "name")
        if not sheet.having("count"):
            reading.notes.append(Note("There is no count column, so each row is one stone."))

    def build(self, rows: Sequence[tuple[Sheet, list[Row]]], reading: Reading[StackSettings]) -> StackSettings:
        stones = []
        for sheet, its_rows in rows:
            tier = _tier_named(sheet.grid.title)
            for row in its_rows:
                tier = row.cells.get("tier") or tier
                if any(text for role, text in row.cells.items() if role != "tier"):
                    stones.append(replace(row, cells=row.cells | {"tier": tier}))
        if blank := sum(row.cells.get("count") == "" for row in stones):
            reading.notes.append(Note(f"A blank count was read as 1, in {counted(blank, 'row')}."))
        found = stacks_from(stones)
        if kept := [tier for tier in TIERS if tier not in found]:
            reading.notes.append(Note(f"The file has no {listed(kept, 'or')} stones, so those stay as they are."))
        return found

    def summary(self, result: StackSettings) -> str:
        return counted(sum(row["Count"] for row in self.listing(result)), "stone")

    def listing(self, result: StackSettings) -> list[dict[str, Any]]:
        return [
            {"Tier": tier, "Name": kind.called(tier), "Value": kind.worth, "Count": kind.copies}
            for tier, text in result.items()
            for kind in read_stack(tier, text)
        ]


IMPORTER: Importer[StackSettings] = StackImporter()
