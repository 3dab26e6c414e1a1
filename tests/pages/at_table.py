"""A table with no guests, asked and drawn as the browser would have it."""

import core
from core.formats.notebook import Notebook
from core.formats.record import GameRecord
from pages.ui.bench.playing import Playing
from pages.ui.table.acts import handle
from pages.ui.table.draw import render
from tests.live.party import VIEWS as TABLES


def alone(record, position=0, viewer=None):
    """The host's device, in a room with no guests. `playing` is the part of their bench that has it."""
    playing = Playing(Notebook(record.design.game))
    playing.start(record, position, viewer)
    playing.play.playing = playing
    return playing.play


def seated(name, people=(0,), **changes):
    return alone(GameRecord(core.design(name, changes), frozenset(people), seed=5))


def sent(play):
    return render(play.playing.room, play, TABLES[play.match.game.name])


def ask(play, act, value=None, **more):
    request = {"act": act, "value": value, "position": play.position, "game": play.shared.id} | more
    handle(play.playing.room, play, TABLES[play.match.game.name], request)


def do(play, act, value=None, **more):
    ask(play, act, value, **more)
    play.playing.room.wait()
    play.playing.save_play()
    return sent(play)["html"]
