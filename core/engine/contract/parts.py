"""The parts of a design's lists, such as house rules and cards: how they are stored, read and refused."""

import json
import unicodedata
from collections.abc import Mapping
from typing import Any, get_args

from pydantic import BaseModel, ConfigDict, model_validator

from core.errors import InputError, quoted, unknown


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", revalidate_instances="always")

    @model_validator(mode="before")
    @classmethod
    def _in_any_case(cls, found: Any) -> Any:
        if not isinstance(found, dict):
            return found
        if len(lowered := {str(key).strip().lower(): value for key, value in found.items()}) < len(found):
            raise InputError("it sets something twice.")
        return lowered

    @property
    def always_written(self) -> tuple[str, ...]:
        """Fields to store even at their defaults, for a person to find and edit."""
        return ()

    @property
    def as_json(self) -> dict[str, Any]:
        """Without the fields that are at their defaults."""
        return {
            name: [getattr(each, "as_json", each) for each in value] if isinstance(value, tuple) else value
            for name, value in self
            if name in self.always_written or value != type(self).model_fields[name].default
        }


def one_line(text: Any) -> Any:
    """A designer's words, with their spaces tidied."""
    if not isinstance(text, str):
        return text
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    if any(unicodedata.category(letter) in ("Cc", "Cs") or letter in "\ufffe\uffff" for letter in text):
        raise InputError(f"{quoted(text)} has a character that cannot be printed.")
    return text


def read_list(name: str, value: Any) -> Any:
    """On the command line, a list is JSON, or `none`."""
    if not isinstance(value, str):
        return value
    try:
        return () if value.strip().lower() in ("", "none") else json.loads(value)
    except (ValueError, RecursionError):
        raise InputError(f"{name} must be a list in JSON, or none; not {quoted(value)}.") from None


def list_error(params: type[BaseModel], error: Mapping[str, Any]) -> InputError:
    """One of pydantic's errors, from somewhere within a list, in plain words."""
    steps: list[str] = []
    model, limits = params, error.get("ctx", {})
    for step in error["loc"]:
        if isinstance(step, int):
            model, steps[-1] = get_args(model.model_fields[steps[-1]].annotation)[0], f"{steps[-1]} {step + 1}"
        else:
            steps.append(step)
    where, field, given = "".join(f"In {step}: " for step in [", ".join(steps[:-1])] if step), steps[-1], error["input"]
    problems = {
        "extra_forbidden": lambda: str(unknown("entry", field, model.model_fields)),
        "value_error": lambda: f"{field}: {limits['error']}",
        "missing": lambda: f"{field} is missing.",
        "less_than_equal": lambda: f"{field} can be at most {limits['le']}, not {quoted(given)}.",
        "greater_than_equal": lambda: f"{field} must be at least {limits['ge']}, not {quoted(given)}.",
        "literal_error": lambda: f"{field} must be {limits['expected']}, not {quoted(given)}.",
        "too_long": lambda: f"there can be at most {limits['max_length']} {field}, not {len(given)}.",
        "string_too_long": lambda: f"{field} can have at most {limits['max_length']} characters, not {len(given)}.",
    }
    kinds = {"int": "a whole number", "bool": "true or false", "string": "text", "tuple": "a list"}
    wanted = kinds.get(error["type"].partition("_")[0], "a group of names and values")
    return InputError(where + problems.get(error["type"], lambda: f"{field} must be {wanted}, not {quoted(given)}.")())
