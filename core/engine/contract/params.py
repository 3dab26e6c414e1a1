"""Each parameter is declared once, with `setting`. Sliders, the CLI, links, files and the docs all derive from that."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from core.errors import InputError, quoted, unknown
from core.words import listed

Value = bool | int | float | str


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
    key: bool = False  # one of the few sliders that stay beside the charts on a phone

    @property
    def numeric(self) -> bool:
        return self.low is not None

    @property
    def options(self) -> tuple[Value, ...]:
        """Every value that it can take; none for free text."""
        if self.low is not None and self.high is not None:
            steps = range(round((self.high - self.low) / self.step) + 1)
            return tuple(round(self.low + step * self.step, 6) for step in steps)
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


class Params(BaseModel):
    """One game's settings, valid as a whole. A validator refuses a design by raising `InputError`."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @classmethod
    @cache
    def settings(cls) -> dict[str, Setting]:
        declared = {}
        for name, field in cls.model_fields.items():
            details: Any = field.json_schema_extra
            declared[name] = Setting(name, field.default, choices=get_args(field.annotation), **details)
        return declared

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
            declared = cls.named(name)
            if isinstance(value, bool) and declared.numeric:
                value = str(value)
            elif isinstance(value, str) and not declared.form:
                value = value.strip().lower().replace(" ", "_") if declared.choices else value.strip()
                value = value.replace(",", ".") if isinstance(declared.default, float) else value
            tidy[name] = value
        try:
            return cls(**tidy)
        except ValidationError as errors:
            error = errors.errors()[0]
            if isinstance(cause := error.get("ctx", {}).get("error"), InputError):
                raise cause from None
            name = str(error["loc"][0])
            raise InputError(f"{name} must be {cls.named(name).allowed}, not {quoted(values[name])}.") from None

    @property
    def values(self) -> dict[str, Value]:
        return dict(self.__dict__)

    def changed(self, changes: Mapping[str, Any]) -> Self:
        return self.checked(self.following(self.values, changes))

    def differences(self, other: "Params") -> dict[str, Value]:
        """The settings in which this differs from `other`, with their values here."""
        return {name: value for name, value in self.values.items() if value != getattr(other, name)}

    @property
    def seats(self) -> int:
        return int(self.values["players"])

    def warnings(self) -> list[str]:
        """What is legal about this design but probably not meant."""
        return []
