"""Share links. A link holds a whole scene, so the server stores nothing.

A full link is `/GAME?d=VERSION.BODY.CHECKSUM`, where the body is deflated JSON in URL-safe base 64.
A hand-typed one is `/GAME?SETTING=VALUE&...`.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlsplit

from pydantic import Field, JsonValue

from core import limits
from core.engine.contract.design import Design
from core.engine.contract.game import TEACHER, Game
from core.engine.contract.pace import Pace
from core.engine.contract.params import StoredValue
from core.engine.contract.state import MAX_SEATS
from core.errors import InputError, quoted, unknown, whole_number
from core.formats.packing import pack, unpack
from core.formats.pairing import same_rules
from core.formats.players import stored_players, with_stored_players
from core.formats.reading import Stored, validated
from core.formats.record import MAX_NAME, GameRecord, record_from_json, record_to_json
from core.formats.reply import Reply
from core.formats.versions import StoredRules, stored_rules, stored_text

VERSION = 3
COMFORTABLE_LENGTH, MAX_LENGTH, MAX_VARIANTS = 2_000, 60_000, 6
WELCOME = "welcome"  # a link names it as it would a tab
TABS = (WELCOME, "write", "play", "simulate", "experiment", "claims", "rules", "components", "notebook")
_TRACKING = re.compile(
    r"utm_.*|.*clid|.*_?src|mc_.*|_.*|igsh.*|si|ref|source|feature|share.*|s|t|trk.*|mkt_tok|[gw]braid|mibextid|embed.*"
)
_THIS_COMPUTER = re.compile(r"(.*\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|::1?")
_EXTRAS = ("preset", "idea", "bot", "games", "seed", "tab")


@dataclass(frozen=True)
class Scene:
    """All that a visitor sees of one game."""

    design: Design
    games: int
    seed: int = 0
    tab: str = "simulate"
    section: str = ""  # within the tab
    baseline: Design | None = None
    variants: dict[str, Design] = field(default_factory=dict)
    record: GameRecord | None = None
    position: int = 0  # moves of the record that are shown
    viewer: int | None = None  # None follows whichever person is to move
    choices: dict[str, Any] = field(default_factory=dict)  # the remembered controls that were touched, by name

    @classmethod
    def fresh(cls, game: Game) -> "Scene":
        return cls(Design.of(game), min(game.default_games, limits.GAMES.most))


class Returned(NamedTuple):
    """A game that a player has sent back, with the design that they were sent."""

    design: Design
    record: GameRecord
    reply: Reply


@dataclass(frozen=True)
class Opened:
    scene: Scene | None  # None if the link asked for nothing, or could not be read at all
    problems: list[str]
    returned: Returned | None = None


class StoredDesign(Stored):
    params: dict[str, StoredValue]
    bots: list[str] = Field(max_length=MAX_SEATS)
    keep_bots: bool = False
    text: str = ""
    box: dict[str, JsonValue] = Field(default_factory=dict)

    def design(self, rules: StoredRules) -> Design:
        rules = rules.with_text(self.text)
        design = Design(rules.game, rules.params(self.params))
        return with_stored_players(design, self.bots, self.keep_bots, self.box)


class _StoredVariant(StoredDesign):
    name: str = Field(max_length=MAX_NAME)


class _StoredPace(Stored):
    factor: float = Field(gt=0, le=10_000)
    games: int = Field(ge=1, le=10_000)
    low: float | None = Field(ge=0, le=1e6)
    high: float | None = Field(ge=0, le=1e6)


class _StoredScene(StoredDesign):
    game: str
    rules_version: int
    games: int = Field(ge=1)
    seed: int = Field(ge=0, le=limits.MAX_SEED)
    tab: str = Field(max_length=40)
    section: str = Field("", max_length=40)
    baseline: StoredDesign | None = None
    variants: list[_StoredVariant] = Field([], max_length=MAX_VARIANTS)
    record: dict[str, Any] | None = None
    position: int = Field(0, ge=0)
    viewer: int | None = Field(None, ge=TEACHER, lt=MAX_SEATS)
    choices: dict[str, JsonValue] = Field({}, max_length=1000)
    pace: _StoredPace | None = None
    reply: Reply | None = None


def view_named(tab: str, section: str = "") -> tuple[str, str]:
    """The tab and section that show what a link asks for. It may name a section of Experiment or Rules as a tab."""
    if tab == "claims":
        return "experiment", "claims"
    if tab == "components":
        return "rules", section or "components"
    return "notebook" if (tab, section) == ("experiment", "playtests") else tab, section


def design_to_json(design: Design) -> dict[str, Any]:
    return {"params": design.params.values, **stored_players(design), **stored_text(design.game)}


def write_token(scene: Scene, reply: Reply | None = None) -> str:
    game = scene.design.game
    stored = {"game": game.name, "rules_version": game.rules_version, **design_to_json(scene.design)}
    stored |= {"games": scene.games, "seed": scene.seed, "tab": scene.tab}
    if scene.section:
        stored["section"] = scene.section
    if scene.baseline:
        stored["baseline"] = design_to_json(scene.baseline)
    if scene.variants:
        stored["variants"] = [{**design_to_json(design), "name": name} for name, design in scene.variants.items()]
    if scene.record:
        stored |= {"record": record_to_json(scene.record), "position": scene.position, "viewer": scene.viewer}
    if scene.choices:
        stored["choices"] = scene.choices
    if scene.design.pace.games:
        stored["pace"] = scene.design.pace._asdict()
    if reply:
        stored["reply"] = reply.model_dump(exclude_defaults=True)
    return pack(stored, VERSION)


def write_link(scene: Scene, base_url: str, reply: Reply | None = None) -> str:
    return f"{base_url.rstrip('/')}/{scene.design.game.name}?d={write_token(scene, reply)}"


def is_local(link: str) -> bool:
    """Whether it works only on the computer that made it."""
    return bool(_THIS_COMPUTER.fullmatch(urlsplit(link).hostname or ""))


def read_token(token: str, game: Game) -> Opened:
    found = unpack(token, "link", VERSION)
    rules, stored = stored_rules(found, "link", game), validated(_StoredScene, found, "link")

    record = record_from_json(stored.record, game) if stored.record else None
    if record and (stored.position > len(record.moves) or (stored.viewer or 0) >= record.design.params.seats):
        raise InputError("The link is damaged: it points to a move or a seat that its game does not have.")
    scene = Scene(
        replace(stored.design(rules), pace=Pace(**stored.pace.model_dump()) if stored.pace else Pace()),
        min(stored.games, limits.GAMES.most),
        stored.seed,
        *view_named(stored.tab if stored.tab in TABS else "simulate", stored.section),
        stored.baseline.design(rules) if stored.baseline else None,
        {variant.name: variant.design(rules) for variant in stored.variants},
        record,
        stored.position,
        stored.viewer,
        rules.names(stored.choices),
    )
    if stored.reply and not (record and same_rules(record.design, scene.design)):
        raise InputError("The link is damaged: it has a note, but no game of its design.")
    returned = Returned(scene.design, record, stored.reply) if record and stored.reply else None
    fewer = f"The link asks for {stored.games:,} games, and the limit here is {scene.games:,}, so that many are played."
    return Opened(scene, [fewer] if scene.games < stored.games else [], returned)


def _hand_typed(game: Game, pairs: list[tuple[str, str]]) -> Opened:
    """Take what can be used, and say what could not."""
    scene, problems, values = Scene.fresh(game), [], dict(pairs)
    params, changes = game.params(), {}
    for name, value in sorted(values.items(), key=lambda pair: pair[0] != "preset"):
        try:
            if name == "preset":
                scene = replace(scene, design=scene.design.with_preset(value))
                params = scene.design.params
            elif name == "games":
                scene = replace(scene, games=whole_number("games", value, 1, limits.GAMES.most))
            elif name == "seed":
                scene = replace(scene, seed=whole_number("seed", value, 0, limits.MAX_SEED))
            elif name == "tab" and value.lower() not in TABS:
                raise unknown("tab", value, TABS)
            elif name == "tab":
                tab, section = view_named(value.lower())
                scene = replace(scene, tab=tab, section=section)
            elif name == "idea":
                for idea in (each for key, each in pairs if key == name):
                    params = Design.seating(game, params).with_idea(idea).params
            elif name in game.params.settings() or "." in name:
                changes[name] = value
            elif name != "bot":
                raise unknown("setting", name, [*game.params.settings(), *_EXTRAS])
        except InputError as error:
            problems.append(str(error))
    try:
        params = params.changed(changes)
    except InputError:
        for name, value in changes.items():
            try:
                params = params.changed({name: value})
            except InputError as error:
                problems.append(str(error))
    design = scene.design.with_params(params)
    try:
        design = design.seated(value for name, value in pairs if name == "bot")
    except InputError as error:
        problems.append(str(error))
    return Opened(replace(scene, design=design), problems[:5])


def meaningful(query: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """A query without the tracking parameters that chat apps add."""
    pairs = ((name.strip().lower().removeprefix("amp;"), value) for name, value in query)
    return [(name, value) for name, value in pairs if not _TRACKING.fullmatch(name[:40])]


def token_in(value: str) -> str:
    """Without what a message has added after it."""
    return re.split(r"[?&]", value.strip())[0].rstrip(".,;:!)>")


def open_query(game: Game, query: Iterable[tuple[str, str]]) -> Opened:
    """Read the query of a link to this game's page."""
    pairs = meaningful(query)
    if len(pairs) > 100 or sum(len(name) + len(value) for name, value in pairs) > MAX_LENGTH:
        return Opened(None, [f"The link is too long: the limit is {MAX_LENGTH:,} characters and 100 settings."])
    if "d" not in dict(pairs):
        return _hand_typed(game, pairs) if pairs else Opened(None, [])
    try:
        opened = read_token(token_in(dict(pairs)["d"]), game)
    except InputError as error:
        return Opened(None, [str(error)])
    added = [name for name, _ in pairs if name in game.params.settings() or name in _EXTRAS]
    ignored = [f"{quoted(name)} was added to a full link, and is ignored." for name in added[:5]]
    return replace(opened, problems=opened.problems + ignored)


def read_link(url: str, game: Game) -> Scene:
    """A link's scene, for callers that want all of it or an error."""
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        raise InputError(f"{quoted(url)} is not a link.") from None
    page = parts.path.rstrip("/").rpartition("/")[2]
    if page != game.name and (page or not parts.query):
        raise InputError(f"This is not a link to {game.title}: it leads to {quoted(page)}.")
    opened = open_query(game, parse_qsl(parts.query, keep_blank_values=True))
    if opened.problems:
        raise InputError(opened.problems[0])
    return opened.scene or Scene.fresh(game)
