"""A design as commented TOML that a person can edit."""

import re
import textwrap
import tomllib
from typing import Any

import tomlkit
from tomlkit.items import AoT, Table

from core.engine.contract.design import Design
from core.engine.contract.game import Game
from core.engine.contract.params import Params
from core.engine.contract.parts import Part
from core.errors import InputError, unknown
from core.formats.kinds import Kind, refuse_other_kinds
from core.formats.players import stored_players, with_stored_players
from core.formats.reading import decode
from core.formats.versions import checked_version, stored_rules

VERSION = 3
_KEYS = ("format", "version", "game", "rules_version", "text", "bots", "keep_bots", "box", "params")
# A TOML file that was cut short may still be valid. So a comment ends ours, and the first comment says to expect it.
_OPENING, _PROMISE, _END = "A Playbench design for", "Keep its last line.", "End of the design."


def _explain(table: Table, text: str) -> None:
    for line in textwrap.wrap(text, 100):
        table.add(tomlkit.comment(line))


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(each) for key, each in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    return value


def _part_table(params: Params, part: Part) -> Table:
    """A house rule or a card, under its own sentence."""
    table = tomlkit.table()
    _explain(table, params.describe(part))
    table.update({key: _inline(value) for key, value in part.as_json.items()})
    return table


def write_design(design: Design) -> str:
    document, params = tomlkit.document(), tomlkit.table()
    document.add(tomlkit.comment(f"{_OPENING} {design.game.title}. Edit any value, and load it again. {_PROMISE}"))
    document.update(format="playbench-design", version=VERSION, game=design.game.name)
    document.update(rules_version=design.game.rules_version)
    if text := design.game.text:
        document.update(text=tomlkit.string(text, literal="''" not in text, multiline=True))
    document.add(tomlkit.comment("One bot for each seat, one for all, or none to let Playbench choose."))
    document.update(stored_players(design))
    for name, setting in design.params.settings().items():
        usual = f"Usually {tomlkit.item(setting.default).as_string()}."
        params.add(tomlkit.nl())
        _explain(params, f"{setting.label} ({setting.rule}). {setting.help} Use {setting.allowed}. {usual}")
        params.add(name, design.params.value(name))
    for name in design.params.lists():
        if (parts := getattr(design.params, name)) or name in design.params.values:
            params.add(name, AoT([_part_table(design.params, part) for part in parts]) if parts else [])
    document.add("params", params)
    return f"{tomlkit.dumps(document).rstrip()}\n\n# {_END}\n"


def _check_whole(text: str, game: Game) -> None:
    """Files of 0.2.0 and before have no last line, so one is known to be cut only where it stops in our own words."""
    first, last = text.lstrip().partition("\n")[0], text.rstrip().rpartition("\n\n")[2]
    if _OPENING not in first:  # typed by hand
        return
    if _PROMISE in first:
        if not re.search(rf"^[ \t]*# *{_END}?\s*$", text, re.MULTILINE | re.IGNORECASE):
            raise InputError(
                f"The design file was cut short: it lacks its last line, '# {_END}' Copy it again, whole. "
                "If you took that line out yourself, put it back."
            )
        return
    openings = [f"# {setting.label} ({setting.rule})." for setting in game.params.settings().values()]
    in_a_comment = all(line.startswith("#") for line in last.splitlines()) and "Usually" not in last
    ours = len(last) > 2 and any(last.startswith(each) or each.startswith(last) for each in openings)
    if "[params" not in text.lower() or (in_a_comment and ours):
        raise InputError("The design file was cut short. Copy it again, whole.")


def _lowered(table: dict[str, Any]) -> dict[str, Any]:
    lowered = {key.lower(): value for key, value in table.items()}
    if len(lowered) < len(table):
        twice = next(key for key in lowered if sum(other.lower() == key for other in table) > 1)
        raise InputError(f"The design sets {twice} twice.")
    return lowered


def read_design(data: bytes, game: Game) -> Design:
    """A setting that is left out takes its default."""
    refuse_other_kinds(data, Kind.DESIGN)
    text = decode(data)
    _check_whole(text, game)
    try:
        found = _lowered(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        hint = "Write decimals with a point, text in straight quotes, and true or false in lower case."
        if "\xa0" in text or "```" in text:
            hint = "Mail or chat has added no-break spaces or ``` to it. Take those out, or send it as a file."
        raise InputError(f"The design file cannot be read: {str(error)[:200]}. {hint}") from None
    except (RecursionError, ValueError):
        raise InputError("The design file is nested too deeply, or holds a number that is too long.") from None
    if str(found.get("format", "playbench-design")).lower() != "playbench-design":
        raise InputError("This is not a Playbench design file.")
    checked_version("design version", found.get("version", 1), VERSION)
    rules = stored_rules(found, "design", game)
    game = rules.game
    for key in found.keys() - _KEYS:
        if key in game.params.settings():
            raise InputError(f"Move {key} below the line [params].")
        if key in game.params.lists():
            raise InputError(f"Write [[params.{key}]] above each of the {key}.")
        raise unknown("entry", key, _KEYS)
    params, bots = found.get("params", {}), found.get("bots", [])
    if not isinstance(params, dict):
        raise InputError("params must be a section: write [params] on a line above the settings.")
    if not isinstance(bots, str | list) or not all(isinstance(bot, str) for bot in bots):
        raise InputError(f'bots must be a list of names, such as ["{game.bots[0].name}"].')
    if not isinstance(keep_bots := found.get("keep_bots", False), bool):
        raise InputError("keep_bots must be true or false.")
    design = Design(game, rules.params(_lowered(params), by_hand=True))
    return with_stored_players(design, bots, keep_bots, found.get("box", {}))
