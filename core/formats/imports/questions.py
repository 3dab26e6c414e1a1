"""What a person can settle about a sheet, and how they are asked: by buttons on a page, and by flags in a shell."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from shlex import join

from core.errors import InputError, quoted
from core.formats.imports.columns import IGNORE, Column
from core.formats.sheets import Row
from core.words import counted, listed


@dataclass(frozen=True)
class Choices:
    sheets: Sequence[str] = ()
    columns: Mapping[str, str] = field(default_factory=dict)  # a heading or a letter -> its role, or IGNORE
    rows: Mapping[str, bool] = field(default_factory=dict)  # a row's key -> whether to read it
    encoding: str = ""
    blanks: str = ""  # what a blank score means: "zero" or "skip"

    def __or__(self, new: "Choices") -> "Choices":
        columns, rows = {**self.columns, **new.columns}, {**self.rows, **new.rows}
        return Choices(self.sheets, columns, rows, self.encoding, new.blanks or self.blanks)

    @property
    def flags(self) -> str:
        pairs = [("--column", f"{key}={role}") for key, role in self.columns.items()]
        pairs += [("--keep-row" if keep else "--skip-row", key) for key, keep in self.rows.items()]
        pairs += [("--blanks", self.blanks)] if self.blanks else []
        return join(word for pair in pairs for word in pair)


class Question(InputError):
    """The reading stops until one of the answers, or something else that settles the matter, is chosen."""

    def __init__(self, text: str, answers: Mapping[str, Choices]) -> None:
        super().__init__(text)
        self.answers, self.about = answers, next(iter(answers.values()))
        self.add_note(f"Pass {' or '.join(answer.flags for answer in answers.values())}.")


def few(items: Sequence[str]) -> str:
    return listed(items if len(items) <= 8 else [*items[:7], f"{len(items) - 7} more"])


def ask_about_columns(columns: Sequence[Column], text: str, *roles: str) -> None:
    """Unless the person has settled them all. Their names take the place of {} in the text."""
    if keys := [column.key for column in columns if not column.chosen]:
        labels = {role: f"Read as {role}" for role in roles} | {IGNORE: "Leave out"}
        answers = {label: Choices(columns=dict.fromkeys(keys, role)) for role, label in labels.items()}
        raise Question(text.replace("{}", few([quoted(key) for key in keys]), 1), answers)


def ask_about_rows(rows: Sequence[Row], cause: str) -> None:
    if keys := [row.key for row in rows]:
        others = f" The same goes for {counted(len(rows) - 1, 'more row')}." if rows[1:] else ""
        leave, keep = (Choices(rows=dict.fromkeys(keys, read)) for read in (False, True))
        raise Question(str(rows[0].error(cause + others)), {"Leave out": leave, "Read anyway": keep})
