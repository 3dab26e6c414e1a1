"""The arguments that commands share."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import core
from core.errors import InputError, quoted
from core.registry import NAMES, game_in_link

if TYPE_CHECKING:
    from core.engine.contract.design import Design

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

Games = Annotated[int | None, typer.Option(help="Games to play.", show_default=False)]
Seed = Annotated[int | None, typer.Option(help="Names the deals. [default: 0]", show_default=False)]
Threads = Annotated[int | None, typer.Option(help="Threads to use. [default: every core]", show_default=False)]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
_LISTS = ("--set", "--box", "--against", "--vary", "--target")


def repeated(arguments: Iterable[str]) -> list[str]:
    """Read `--set a=1 b=2` as `--set a=1 --set b=2`."""
    spelled: list[str] = []
    for argument in arguments:
        if len(spelled) > 1 and spelled[-2] in _LISTS and "=" in argument and not argument.startswith("-"):
            spelled.append(spelled[-2])
        spelled.append(argument)
    return spelled


def pairs(flag: str, texts: Sequence[str] | None) -> dict[str, str]:
    for text in texts or ():
        if "=" not in text:
            raise InputError(f"{flag} takes NAME=VALUE, not {quoted(text)}.")
    return {name.strip(): value for name, _, value in (text.partition("=") for text in texts or ())}


@dataclass(frozen=True)
class Request:
    """A design, and the games and seed that were asked for: on the command line, or else by its link."""

    design: "Design"
    games: int | None
    seed: int


def _request(
    game: Annotated[str, typer.Argument(help=" | ".join([*NAMES, "FILE.rules"]), show_default=False)],
    preset: Annotated[str | None, typer.Option(help="Start from a preset.")] = None,
    design: Annotated[Path | None, typer.Option(help="Start from a design file or a project file.")] = None,
    version: Annotated[str | None, typer.Option(metavar="NAME", help="Which version of that project.")] = None,
    link: Annotated[str | None, typer.Option(help="Start from a share link.")] = None,
    set_: Annotated[list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Change a setting.")] = None,
    idea: Annotated[list[str] | None, typer.Option(metavar="ID", help="Add an idea; see `playbench ideas`.")] = None,
    box: Annotated[list[str] | None, typer.Option(metavar="NAME=VALUE", help="Fill in the box: name=...")] = None,
    bot: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME[:OPTION=VALUE,...]", help="One fills every seat; several, in order."),
    ] = None,
    games: Games = None,
    seed: Seed = None,
) -> Request:
    made = core.design(
        game,
        pairs("--set", set_),
        bots=bot or (),
        ideas=idea or (),
        preset=preset,
        file=design,
        version=version,
        link=link,
    ).boxed(**pairs("--box", box))
    if link is not None:
        from core.formats.link import read_link

        scene = read_link(link, game_in_link(link, made.game))
        games, seed = scene.games if games is None and not bot else games, scene.seed if seed is None else seed
    return Request(made, games, seed or 0)


def design_command(function: Callable[..., None]) -> Callable[..., None]:
    """Add a command that takes GAME and DESIGN. The function's first argument gets them as a Request."""
    shared, own = inspect.signature(_request).parameters, list(inspect.signature(function).parameters.values())[1:]

    def command(**given: Any) -> None:
        function(_request(**{name: given.pop(name) for name in shared}), **given)

    parameters = [each.replace(kind=each.KEYWORD_ONLY) for each in (*shared.values(), *own)]
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    app.command(function.__name__, help=function.__doc__)(command)
    return function
