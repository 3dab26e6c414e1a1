"""A page's settings as the engine knows them. Each choice of values has its own compiled program."""

from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any, ClassVar, Self

from pydantic import create_model, model_validator

from core.engine.contract.game import Game
from core.engine.contract.params import Changes, Params, setting
from core.errors import InputError
from core.language.compiling.program import Program, compile_page
from core.language.reading.page import Page, Slider
from core.language.showing.rulebook import COMPONENTS
from core.words import listed

KEY_SETTINGS = 3  # beside `players`
MOST_PLACES = 5  # of changes to the text, that are listed


class PageParams(Params):
    """No setting's name may start with `model_`, so these cannot clash with one."""

    model_game: ClassVar[Game]
    model_page: ClassVar[Page]
    model_marking: ClassVar[bool] = False

    @model_validator(mode="after")
    def _compiles(self) -> Self:
        program_of(self)
        return self

    @property
    def seats(self) -> int:
        return program_of(self).declared.players

    @property
    def own_game(self) -> Game:
        return self.model_game

    def for_seats(self, count: int) -> Changes:
        if "players" not in self.settings():
            raise InputError(f"Its rules are for {self.seats}. To try others, write `players = setting(...)`.")
        return super().for_seats(count)

    def differences(self, other: Params) -> dict[str, Any]:
        """`other` may be of another text, with other settings."""
        return {name: value for name, value in self if vars(other).get(name, value) != value}

    def list_changes(self, other: Params) -> list[str]:
        assert isinstance(other, PageParams)
        if (before := other.model_page.text) == (after := self.model_page.text):
            return []
        edits = SequenceMatcher(None, before.splitlines(), after.splitlines()).get_opcodes()
        spans = [(start + 1, end) for kind, _, _, start, end in edits if kind != "equal"]
        places = [str(first) if first >= last else f"{first} to {last}" for first, last in spans]
        if not 0 < len(places) <= MOST_PLACES:
            return ["The rules were rewritten"]
        return [
            f"The rules changed at {'line' if places[0].isdigit() and not places[1:] else 'lines'} {listed(places)}"
        ]

    def __reduce__(self) -> tuple[Any, ...]:
        """No module holds the class, so a worker makes it again from the page."""
        return _params_for, (self.model_game, dict(self))


def _params_for(game: Game, values: dict[str, Any]) -> Params:
    return game.params(**values)


@lru_cache(maxsize=128)
def program_of(params: PageParams) -> Program:
    return compile_page(params.model_page, dict(params), params.model_marking)


def _field(slider: Slider, key: bool) -> tuple[type, Any]:
    ends = {} if slider.low is None else {"low": slider.low, "high": slider.high}
    return type(slider.default), setting(
        slider.default, slider.label, slider.help, rule=COMPONENTS, group="Settings", key=key, **ends
    )


def params_class(page: Page, marking: bool) -> type[PageParams]:
    keys = [name for name, slider in page.settings.items() if name != "players" and slider.low is not None][
        :KEY_SETTINGS
    ]
    fields: dict[str, Any] = {name: _field(slider, name in keys) for name, slider in page.settings.items()}
    made = create_model("PageParams", __base__=PageParams, **fields)
    made.model_page, made.model_marking = page, marking
    return made
