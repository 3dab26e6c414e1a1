"""Controls that the browser owns.

The server never writes to a control, since the write would cross the user's next change on the line. When something
else changes a control's value (a preset, a link, undo), a new control takes its place. The old one is still heard,
so a change that was on its way counts, and a mere repeat of its old value does not.
"""

import inspect
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Protocol, TypeVar

import streamlit as st

from core.direction import isolated
from pages.ui.widgets.pieces import literal

T = TypeVar("T")
Widget = Callable[..., Any]
_BY_INDEX, _BY_DEFAULT = ("selectbox", "radio"), ("multiselect", "pills", "segmented_control", "tabs")
_MARKDOWN_OPTIONS, _PLAIN_OPTIONS = ("pills", "segmented_control", "radio"), ("selectbox", "multiselect")


class Chooser(Protocol):
    """Whoever keeps the values of remembered controls, in `scene.choices`."""

    scene: Any

    def key(self, name: str) -> str: ...

    def choose(self, name: str, value: Any) -> None: ...


def _plain(value: Any) -> Any:
    return list(value) if isinstance(value, tuple) else value


@dataclass
class _Control:
    key: str  # of the widget that is on the page
    value: Any  # what that widget stands for
    first: Any  # the value that it began with
    apply: Callable[[Any], None]
    heard: dict[str, Any] = field(default_factory=dict)  # the last word of each widget that it has had

    def hear(self, key: str) -> bool:
        if key not in st.session_state or _plain(new := st.session_state[key]) == self.heard[key]:
            return False
        self.heard[key] = _plain(new)
        if key == self.key:
            self.value = _plain(new)
        self.apply(new)
        return True


def _controls() -> dict[str, _Control]:
    return st.session_state.setdefault("controls", {})  # type: ignore[no-any-return]


def inherited(key: str) -> tuple[str, Any] | None:
    """The key and first value of the widget that an earlier session left on the page."""
    return st.session_state.get("controls on the page", {}).get(key)  # type: ignore[no-any-return]


def listen(key: str, widget_key: str, first: Any, untouched: Any, apply: Callable[[Any], None]) -> Callable[[], Any]:
    """The `on_change` of a widget that reports edits to `first`, where `control` would have it report a value."""
    held = _controls().get(key)
    if not held or held.key != widget_key or widget_key not in st.session_state:
        held = _controls()[key] = _Control(widget_key, None, first, apply, {widget_key: untouched})
    held.apply = apply
    return partial(held.hear, widget_key)


def _arguments(widget: Widget, arguments: tuple[Any, ...], options: Mapping[str, Any]) -> dict[str, Any]:
    return inspect.signature(widget).bind_partial(*arguments, **options).arguments


def control(key: str, value: T, apply: Callable[[T], None], widget: Widget, *arguments: Any, **options: Any) -> Any:
    """Draw `widget(*arguments, **options)` at `value`, and report changes to `apply`. Returns what the widget does.

    Its label and options are drawn as text, since they may hold a name that somebody typed.
    """
    plain, kind, held = _plain(value), widget.__name__, _controls().get(key)
    if not held:
        widget_key, first = inherited(key) or (key, plain)
        held = _controls()[key] = _Control(widget_key, plain, first, apply, {widget_key: plain})
    elif held.key not in st.session_state:
        held.first = plain
    if replaced := held.value != plain:
        held.key, held.value, held.first = f"{key}~{secrets.token_hex(3)}", plain, plain
        held.heard[held.key] = plain  # now, since a newer run may stop this one at any call of Streamlit
    held.apply, widget_key = apply, held.key

    if arguments and isinstance(arguments[0], str):
        arguments = (literal(arguments[0]), *arguments[1:])
    if kind in (*_MARKDOWN_OPTIONS, *_PLAIN_OPTIONS):
        name, as_text = options.get("format_func", str), literal if kind in _MARKDOWN_OPTIONS else isolated
        options["format_func"] = lambda option: as_text(name(option))
    if kind in _BY_INDEX:
        offered = list(_arguments(widget, arguments, options)["options"])
        options["index"] = offered.index(value) if value in offered else None
    elif options.get("accept_new_options"):
        label, offered, *rest = arguments
        arguments, options["default"] = (label, list(dict.fromkeys([*offered, *plain])), *rest), value
    else:  # tabs are told apart by the one that they open with, so that must stay as it was
        options["default" if kind in _BY_DEFAULT else "value"] = held.first if kind == "tabs" else value
    drawn = widget(*arguments, key=widget_key, on_change=lambda: held.hear(widget_key), **options)
    if replaced:
        held.heard[widget_key] = _plain(st.session_state[widget_key])
    return drawn


def catch_up() -> None:
    """The page calls this when its controls are drawn, for changes that no callback heard, as on a dead line."""
    if any([held.hear(held.key) for held in list(_controls().values())]):  # noqa: C419
        st.rerun()


def on_the_page() -> dict[str, tuple[str, Any]]:
    """What a new session needs to take over the controls that the browser shows."""
    return {key: (held.key, held.first) for key, held in _controls().items() if held.key in st.session_state}


def take_over(controls: Mapping[str, tuple[str, Any]]) -> None:
    st.session_state["controls on the page"] = controls


def numbers_shown() -> dict[str, float]:
    """The number that the page was drawn for, by each widget's key."""
    return {held.key: held.value for held in _controls().values() if type(held.value) in (int, float)}


def _fits(value: Any, usual: Any, given: Mapping[str, Any]) -> bool:
    """Whether a remembered value suits a widget. It may come from a link, or from when the options were others."""
    if isinstance(usual, list | tuple):
        if not isinstance(value, list) or len(value) > (given.get("max_selections") or len(value)):
            return False
        if len(value) != (len(usual) if isinstance(usual, tuple) else len(set(map(repr, value)))):
            return False
        return all(_fits(each, usual[0] if usual else "", given) for each in value)
    if "options" in given and not given.get("accept_new_options"):
        return value in list(given["options"])
    if type(usual) in (int, float):
        low, high = given.get("min_value"), given.get("max_value")
        number = type(value) in (int, type(usual))
        return number and (low is None or value >= low) and (high is None or value <= high)
    return isinstance(value, type(usual))


def remembered(chooser: Chooser, name: str, usual: T, widget: Widget, *arguments: Any, **options: Any) -> T:
    """A control whose value is kept under `name`, in the browser and in links. Untouched, it follows `usual`."""
    chosen: Any = chooser.scene.choices.get(name)
    if name not in chooser.scene.choices or not _fits(chosen, usual, _arguments(widget, arguments, options)):
        chosen = usual
    elif isinstance(usual, tuple):
        chosen = tuple(float(each) if isinstance(usual[0], float) else each for each in chosen)
    elif isinstance(usual, float):
        chosen = float(chosen)
    control(chooser.key(name), chosen, lambda new: chooser.choose(name, _plain(new)), widget, *arguments, **options)
    return chosen  # type: ignore[no-any-return]
