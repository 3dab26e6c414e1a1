"""Each parameter is declared once, with `setting`. Sliders, the CLI, links, files and the docs all derive from that."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from core.engine.contract.parts import Part, list_error, read_list
from core.errors import InputError, quoted, unknown
from core.words import listed

if TYPE_CHECKING:
    from core.engine.contract.game import Game

Value = bool | int | float | str
StoredValue = Value | list[dict[str, Any]]  # a setting, or a list of parts
Path = tuple[str | int, ...]
Changes = Mapping[str, Any]  # new values for some settings


@lru_cache(maxsize=64, typed=True)
def _in_steps(low: float, high: float, step: float) -> tuple[float, ...]:
    return tuple(round(low + steps * step, 6) for steps in range(round((high - low) / step) + 1))


@dataclass(frozen=True)
class Setting:
    name: str
    default: Value
    label: str
    help: str
    rule: str
    group: str
    low: float | None = None
    high: float | None = None
    step: float = 1
    choices: tuple[str, ...] = ()
    form: str = ""  # how a text setting is written
    parts: tuple[str, ...] = ()  # the labels of a list of whole numbers, each of which gets a slider
    part_range: tuple[int, int] = (0, 0)
    role: Literal["rule", "reading", "house", "model"] = "rule"
    mild: int = 0  # for a limit where 0 means none: a gentle one, to try first
    component: bool = False  # the game has an editor for it, under Rules
    key: bool = False  # one of the few sliders that stay beside the charts on a phone

    @property
    def numeric(self) -> bool:
        return self.low is not None

    @property
    def options(self) -> tuple[Value, ...]:
        """Every value that it can take; none for free text."""
        if self.low is not None and self.high is not None:
            return _in_steps(self.low, self.high, self.step)
        return (False, True) if isinstance(self.default, bool) else self.choices

    @property
    def allowed(self) -> str:
        if isinstance(self.default, bool):
            return "true or false"
        if isinstance(self.default, float):
            steps = "" if self.role == "model" else f" in steps of {self.step:g}"
            return f"a number from {self.low:g} to {self.high:g}{steps}"
        if self.numeric:
            return f"a whole number from {self.low} to {self.high}"
        return listed(self.choices, "or") or self.form


def setting(default: Any, label: str, help: str, **details: Any) -> Any:
    """Declare a parameter as a field of a `Params` class. The details are those of `Setting`."""
    stepped = isinstance(default, float) and details.get("role") != "model"
    return Field(
        default,
        ge=details.get("low"),
        le=details.get("high"),
        multiple_of=details["step"] if stepped else None,
        json_schema_extra={"label": label, "help": help, **details},
    )


def shown(value: Value) -> str:
    """A value as a page writes it."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"{value:g}" if isinstance(value, float) else str(value).replace("_", " ")


class Dial(NamedTuple):
    """A number within a list, such as a rule's amount, that can be set, swept and sought like a setting."""

    setting: Setting  # its name has a dot in it, and its default is its value now
    path: Path


class Params(BaseModel):
    """One game's settings, valid as a whole. A validator refuses a design by raising `InputError`.

    A field that is not a `setting` is a list of parts, such as house rules: `tuple[SomePart, ...]`.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @classmethod
    @lru_cache(maxsize=256)  # each edit of a designer's page makes a class
    def settings(cls) -> dict[str, Setting]:
        declared = {}
        for name, field in cls.model_fields.items():
            details: Any = field.json_schema_extra
            if details:
                declared[name] = Setting(name, field.default, choices=get_args(field.annotation), **details)
        return declared

    @classmethod
    @lru_cache(maxsize=256)
    def lists(cls) -> dict[str, type[Part]]:
        fields = cls.model_fields.items()
        return {name: get_args(field.annotation)[0] for name, field in fields if name not in cls.settings()}

    @classmethod
    def named(cls, name: str) -> Setting:
        if name not in cls.settings():
            raise unknown("setting", name, cls.settings())
        return cls.settings()[name]

    @classmethod
    def following(cls, values: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
        """`values` with `changes` made. A game overrides this where one setting carries another along."""
        return {**values, **changes}

    @classmethod
    def checked(cls, values: Mapping[str, Any]) -> Self:
        """Settings from values or their text; those not given take their defaults."""
        tidy = {}
        for name, value in values.items():
            if name in cls.lists():
                tidy[name] = read_list(name, value)
                continue
            declared = cls.named(name)
            if (isinstance(value, bool) and declared.numeric) or (isinstance(value, int) and declared.choices):
                value = str(value)
            elif isinstance(value, str) and not declared.form:
                value = value.strip().lower().replace(" ", "_") if declared.choices else value.strip()
                value = value.replace(",", ".") if isinstance(declared.default, float) else value
            tidy[name] = value
        try:
            return cls(**tidy)
        except ValidationError as errors:
            error = errors.errors()[0]
            if error["loc"] and error["loc"][0] in cls.lists():
                raise list_error(cls, error) from None
            if isinstance(cause := error.get("ctx", {}).get("error"), InputError):
                raise cause from None
            name = str(error["loc"][0])
            raise InputError(f"{name} must be {cls.named(name).allowed}, not {quoted(values[name])}.") from None

    @property
    def values(self) -> dict[str, Any]:
        """Every setting, and each list that is not the usual one, as JSON."""
        fields = type(self).model_fields
        changed = [name for name in self.lists() if getattr(self, name) != fields[name].default]
        return {name: vars(self)[name] for name in self.settings()} | {name: self.value(name) for name in changed}

    def value(self, name: str) -> Any:
        """Of a setting, a dial, or a list as JSON."""
        if name in self.lists():
            return [part.as_json for part in getattr(self, name)]
        return getattr(self, name) if name in self.settings() else self.adjusting(name).default

    def dials(self) -> Iterator[Dial]:
        for whole in self.settings().values():
            numbers = str(getattr(self, whole.name)).split(",")
            for place, (label, number) in enumerate(zip(whole.parts, numbers, strict=False)):
                if number.isdigit():
                    part = Setting(f"{whole.name}.{place + 1}", int(number), label, "", whole.rule, whole.group)
                    yield Dial(replace(part, low=whole.part_range[0], high=whole.part_range[1]), (whole.name, place))

    @property
    def adjustable(self) -> dict[str, Setting]:
        """The settings, and this design's dials."""
        return self.settings() | {dial.setting.name: dial.setting for dial in self.dials()}

    def adjusting(self, name: str) -> Setting:
        if name not in (known := self.settings() if name in self.settings() else self.adjustable):
            raise unknown("setting", name, known)
        return known[name]

    def _turned(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        """Changes to dials, as changes to the settings and lists that hold them."""
        paths = {dial.setting.name: dial.path for dial in self.dials()}
        wholes: dict[str, Any] = {}
        for name, value in changes.items():
            whole, *within, last = paths[self.adjusting(name).name]
            found = self.value(str(whole))
            holder = wholes.setdefault(str(whole), found.split(",") if isinstance(found, str) else found)
            for step in within:
                holder = holder[step]
            holder[last] = value
        return {name: whole if name in self.lists() else ",".join(map(str, whole)) for name, whole in wholes.items()}

    def changed(self, changes: Mapping[str, Any]) -> Self:
        """With other values for settings, lists or dials."""
        dials = {name: value for name, value in changes.items() if "." in name}
        params = self.checked(self.following(self.values, {n: v for n, v in changes.items() if n not in dials}))
        return params.changed(params._turned(dials)) if dials else params

    def differences(self, other: "Params") -> dict[str, Any]:
        """The settings and lists in which this differs from `other`, with their values here."""
        names = (*self.settings(), *self.lists())
        return {name: self.value(name) for name in names if getattr(self, name) != getattr(other, name)}

    def list_changes(self, other: "Params") -> list[str]:
        """How the lists differ from `other`'s, in words."""
        return []

    def describe(self, part: Part) -> str:
        """A part of one of the lists in words, if its fields do not speak for themselves."""
        return ""

    @property
    def own_game(self) -> "Game | None":
        """The game whose text declares these settings, if it is a designer's own."""
        return None

    @property
    def starts_midway(self) -> bool:
        """From a position that somebody set up."""
        return False

    @property
    def seats(self) -> int:
        return int(vars(self)["players"])

    def for_seats(self, count: int) -> Changes:
        return {"players": count}

    def warnings(self) -> list[str]:
        """What is legal about this design but probably not meant."""
        return []
