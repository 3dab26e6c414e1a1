"""People at a live table, with no browser and no socket between them and the server's own code."""

import itertools
import re
import secrets

import core
from core.formats.notebook import Notebook
from core.play.device import Device
from core.play.games import open_room
from core.play.hall import Hall
from core.play.store import Store
from core.registry import find_game
from pages.ui.bench.playing import Playing
from pages.ui.games import stressor, vesuvio, worrywart
from pages.ui.table.acts import handle
from pages.ui.table.draw import render

VIEWS = {module.TABLE.game.name: module.TABLE for module in (stressor, vesuvio, worrywart)}
BASE = "https://example.org/playbench/live/"
SHORT = {"nights": 1, "turns": 2, "players": 3}  # a game of Stressor
_serials = itertools.count(1)


def hall_at(path):
    return Hall(Store(path), lambda record: find_game(record["game"]))


class Person:
    def __init__(self, party, token=None, room=None, device=None):
        self.party, self.token, self.room, self.device = party, token or secrets.token_hex(20), room, device
        if not room:
            self.connect()

    def connect(self):
        self.room = self.party.hall.find(self.party.code, self.token, "here")
        with self.room.changing() as table:
            self.device = Device(table, self.token)
            self.room.devices.append(self.device)

    def request(self, act, value=None, **more):
        where = {"game": self.device.shared.id, "position": self.device.position}
        return {"act": act, "value": value, "serial": next(_serials)} | where | more

    def send(self, request):
        handle(self.room, self.device, self.party.view, request)
        return self.page

    def do(self, act, value=None, **more):
        return self.send(self.request(act, value, **more))

    @property
    def sent(self):
        return render(self.room, self.device, self.party.view, BASE, presenting=False)

    @property
    def page(self):
        return self.sent["html"]

    def offered(self, act="move"):
        return [int(value) for value in re.findall(rf'data-act="{act}" data-value="(\d+)"', self.page)]


class Party:
    """A host who does not play, and guests who join as they are named."""

    def __init__(self, folder, game, changes=None, players=(), watchers=(), bots=()):
        self.path, self.view, self.people = folder / "tables.sqlite3", VIEWS[game], []
        self.hall = hall_at(self.path)
        room, device = open_room(design := core.design(game, changes or {}, bots=bots))
        self.hall.admit(room, design)
        self.code, self.notebook = room.code, Notebook(design.game)
        self.host = self.arrive(device.token)
        self.host.do("stand")
        self.players = [self.join(name, "join") for name in players]
        self.watchers = [self.join(name, "watch") for name in watchers]

    @property
    def table(self):
        return self.host.room.table

    def arrive(self, token=None):
        self.people.append(Person(self, token))
        return self.people[-1]

    def join(self, name, how):
        (person := self.arrive()).do(how, typed={"me": name})
        return person

    @property
    def bench(self):
        """The part of the host's bench that plays, with all that it can take into their notebook."""
        playing = Playing(self.notebook, self.host.room, self.host.device)
        playing.save_play()
        return playing

    def restart(self):
        """Nothing is closed or flushed, as when the server is killed."""
        self.hall = hall_at(self.path)
        for person in self.people:
            person.connect()

    @property
    def to_move(self):
        return next(person for person in self.people if person.offered())

    def finish(self):
        while not self.table.shared.match.over:
            self.to_move.do("move", self.to_move.offered()[-1])
