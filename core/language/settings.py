"""A page's settings as the engine knows them. Each choice of values has its own compiled program."""

from functools import lru_cache
from typing import Any, ClassVar, Self

from pydantic import create_model, model_validator

from core.engine.contract.game import Game
from core.engine.contract.params import Params, setting
from core.language.compiling.program import Program, compile_page
from core.language.reading.page import Page, Slider
from core.language.showing.rulebook import COMPONENTS

KEY_SETTINGS = 3  # beside `players`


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
