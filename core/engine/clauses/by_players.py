"""A setting that depends on the number of players, such as a threshold of 14, 18 and 22 for 2, 3 and 4.

The setting itself always holds the value for the design's own number of players, so nothing else need know.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, TypeAdapter, ValidationError, model_validator

from core.engine.clauses.clause import Key
from core.engine.contract.params import Setting, shown
from core.engine.contract.parts import Part
from core.engine.contract.state import MAX_SEATS
from core.errors import InputError, quoted, unknown
from core.words import listed


def _as_value(value: Any) -> Any:
    """The command line gives text."""
    if isinstance(value, str):
        text = value.strip().lower().replace(" ", "_")
        value = {"true": True, "false": False}.get(text, text)
        with suppress(ValueError):
            value = float(text.replace(",", "."))
    if not isinstance(value, bool | int | float | str):
        raise InputError(f"{quoted(value)} is not a value of a setting.")
    return int(value) if isinstance(value, float) and value.is_integer() else value


class ByPlayers(Part):
    """A number of players that is not listed takes the value of the nearest one, and of two, the lower."""

    setting: Key
    players: tuple[Annotated[int, Field(ge=1, le=MAX_SEATS)], ...] = Field(max_length=MAX_SEATS)
    values: tuple[Annotated[Any, BeforeValidator(_as_value)], ...] = Field(max_length=MAX_SEATS)

    @model_validator(mode="after")
    def _in_pairs(self) -> Self:
        if not self.players or not len(self.values) == len(self.players) == len(set(self.players)):
            raise InputError("give one value for each number of players, and name each number once.")
        return self

    @property
    def _pairs(self) -> dict[int, Any]:
        return dict(sorted(zip(self.players, self.values, strict=True)))

    def value_for(self, players: int) -> Any:
        return self._pairs[min(self._pairs, key=lambda listed: abs(listed - players))]

    def with_value(self, players: int, value: Any) -> Self:
        if _as_value(value) == self.value_for(players):
            return self
        counts, values = zip(*sorted((self._pairs | {players: _as_value(value)}).items()), strict=True)
        return self.model_copy(update={"players": counts, "values": values})

    def in_words(self, setting: Setting) -> str:
        values, counts = listed(map(shown, self._pairs.values())), listed(self._pairs)
        return f"{setting.label}: {values} for {counts} {'player' if counts == '1' else 'players'}"


def can_vary(settings: Mapping[str, Setting]) -> dict[str, Setting]:
    """The settings that can depend on the number of players."""
    if "players" not in settings:
        return {}
    return {name: each for name, each in settings.items() if each.options and name != "players"}


def _allows(setting: Setting, value: Any) -> bool:
    return value in setting.options and isinstance(value, bool) == isinstance(setting.default, bool)


def check(parts: tuple[ByPlayers, ...], settings: Mapping[str, Setting]) -> None:
    varying = can_vary(settings)
    for place, part in enumerate(parts):
        if part.setting in settings and part.setting not in varying:
            raise InputError(f"{part.setting} cannot depend on the number of players.")
        if part.setting not in varying:
            raise unknown("setting", part.setting, varying)
        if part.setting in (earlier.setting for earlier in parts[:place]):
            raise InputError(f"by_players names {part.setting} twice.")
        for players, value in zip(part.players, part.values, strict=True):
            if not _allows(setting := varying[part.setting], value):
                raise InputError(f"{setting.name} must be {setting.allowed}, not {quoted(value)} (players: {players}).")


_PARTS, _PLAYERS = TypeAdapter(tuple[ByPlayers, ...]), TypeAdapter(int)


def _read(values: Mapping[str, Any], settings: Mapping[str, Setting]) -> tuple[tuple[ByPlayers, ...], int]:
    """What cannot be read is passed over here, and is reported when the whole design is checked."""
    if values.get("by_players") and "players" in settings:
        with suppress(ValidationError):
            players = _PLAYERS.validate_python(values.get("players", settings["players"].default))
            return _PARTS.validate_python(values["by_players"]), players
    return (), 0


def applied(values: Mapping[str, Any], settings: Mapping[str, Setting]) -> dict[str, Any]:
    """With each such setting at its value for this number of players."""
    parts, players = _read(values, settings)
    wanted = {part.setting: part.value_for(players) for part in parts if part.setting in can_vary(settings)}
    return {**values, **{name: value for name, value in wanted.items() if _allows(settings[name], value)}}


def following(values: dict[str, Any], changes: Mapping[str, Any], settings: Mapping[str, Setting]) -> dict[str, Any]:
    """Changing such a setting changes its value for this number of players."""
    parts, players = _read(values, settings)
    if not parts or "by_players" in changes:
        return values
    moved = (part.with_value(players, changes[part.setting]) if part.setting in changes else part for part in parts)
    return values | {"by_players": tuple(moved)}
