"""A desk is where one tab was: a bookmark into the history, with the scene, Undo's steps, and settings in error."""

from typing import Any

from pydantic import Field

from core.errors import InputError
from core.formats.history import ID
from core.formats.link import Scene, read_token, write_token
from core.formats.notebook import WHAT, fingerprint
from core.formats.reading import Stored, read_json, validated
from core.formats.versions import checked_version
from pages.ui.bench.bench import Bench

VERSION = 1
SET_ASIDE = "set aside"


class _StoredDesk(Stored):
    version: int
    scene: str
    worked: float
    past: list[str]
    future: list[str]
    draft: dict[str, Any] | None
    game_id: str
    game_entry: str | None = Field(pattern=ID)


def write_desk(bench: Bench) -> dict[str, Any]:
    return {
        "version": VERSION,
        "scene": write_token(bench.playing.within(bench.scene)),
        "worked": max(bench.worked, bench.playing.worked),
        "past": bench.steps.past,
        "future": bench.steps.future,
        "draft": bench.draft,
        "game_id": bench.playing.game_id,
        "game_entry": bench.playing.entry_id,
    }


def _scene(bench: Bench, token: str) -> Scene:
    scene = read_token(token, bench.game).scene
    assert scene
    return scene


def _set_aside(bench: Bench, text: str, error: InputError) -> None:
    if not bench.history.latest(thing := fingerprint([SET_ASIDE, text])):
        bench.history.note(SET_ASIDE, thing, {"text": text})
        said = f"Some saved work could not be opened. It is set aside, under Notebook, History. {error}"
        bench.arrival.notice = said


def open_desk(bench: Bench, text: str) -> bool:
    try:
        found = read_json(text, WHAT)
        checked_version("version", found.get("version"), VERSION)
        desk = validated(_StoredDesk, found, WHAT)
        bench.load(_scene(bench, desk.scene), desk.game_id, desk.game_entry)
    except InputError as error:
        _set_aside(bench, text, error)
        return False
    if desk.draft:
        bench.change(desk.draft)
    bench.steps.past, bench.steps.future, bench.worked = desk.past, desk.future, desk.worked
    return True


def take_in_autosave(bench: Bench, text: str, resume: bool) -> bool:
    """The autosave of Playbench 0.1 is a link token, and perhaps another for the game before. All that it holds joins
    the history, once, and with `resume` the bench opens where it was left."""
    if bench.history.latest(thing := fingerprint(text)):
        return False
    scenes = []
    for token in text.split(" ")[:2]:
        try:
            scenes.append(_scene(bench, token))
        except InputError as error:
            _set_aside(bench, text, error)
    if not scenes:
        return False
    notebook, current = bench.notebook, scenes[0]
    notebook.history.note("migrated", thing, {})
    for name, design in current.variants.items():
        notebook.keep(design, name)
    for design in filter(None, (current.baseline, current.design)):
        notebook.note_design(design)
    if resume:
        bench.load(current)
    for scene in reversed(scenes):
        if (record := scene.record) and (record.moves or record.openings or record.script or any(record.names)):
            entry = notebook.save_game(record, scene.position, scene.viewer)
            if resume and scene is current:
                bench.load(current, entry_id=entry.id)
    return resume
