"""A visitor who speaks Streamlit's own protocol, since a hundred browsers would measure the browsers."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import ClientConnection, connect

from core.formats.link import Scene, write_token

_FINISHED = (ForwardMsg.FINISHED_SUCCESSFULLY, ForwardMsg.FINISHED_FRAGMENT_RUN_SUCCESSFULLY)


class Visitor:
    """Like a browser, it reruns only the fragment that a widget is in, and reruns timed fragments while it is idle."""

    def __init__(self, socket: ClientConnection, game: str, query: str) -> None:
        self.socket, self.game, self.query, self.script = socket, game, query, ""
        self.widgets: dict[str, tuple[str, str]] = {}  # the id and the fragment, by key or else by label
        self.timers: dict[str, tuple[float, float]] = {}  # for each timed fragment: its interval, and when it is due
        self.errors: list[str] = []  # that the page shows
        self.seen: dict[str, Any] = {}  # the game on the table and its position, which each request names
        self.page = self.rerun()

    def _read(self, message: ForwardMsg) -> list[str]:
        match message.WhichOneof("type"):
            case "navigation":  # the whole page is drawn again
                self.widgets, self.timers, self.errors = {}, {}, []
                self.script = message.navigation.page_script_hash
            case "auto_rerun":
                timer = message.auto_rerun
                self.timers[timer.fragment_id] = timer.interval, time.monotonic() + timer.interval
            case "stop_auto_rerun":
                for fragment in message.stop_auto_rerun.fragment_ids:
                    self.timers.pop(fragment, None)
            case "delta":
                element = message.delta.new_element
                assert not element.HasField("exception"), element.exception.message
                if element.alert.format == element.alert.ERROR:
                    self.errors.append(element.alert.body)
                kind = element.WhichOneof("type")
                if found := getattr(
                    getattr(element, kind) if kind else message.delta.add_block.tab_container, "id", ""
                ):
                    key = found.split("-", 2)[-1].partition("~")[0]
                    self.widgets[element.button.label if key == "None" else key] = found, message.delta.fragment_id
                if '"position": ' in element.bidi_component.json and key.endswith(":table"):
                    (drawn,) = json.loads(element.bidi_component.json)
                    self.seen = {name: drawn[name] for name in ("game", "position")}
                return [element.markdown.body, element.bidi_component.json]
        return []

    def rerun(self, widget: str = "", fragment: str = "", **value: Any) -> str:
        """Change one widget, and return all that the server sends, as text."""
        request, texts = BackMsg(), list[str]()
        state = request.rerun_script
        state.page_name, state.query_string, state.fragment_id = self.game, self.query, fragment
        state.page_script_hash, state.is_auto_rerun = self.script, bool(fragment and not widget)
        if widget:
            state.widget_states.widgets.add(id=widget, **value)
        if table := self.widgets.get(f"{self.game}:table"):  # a browser always sends a component's state
            state.widget_states.widgets.add(id=table[0], json_value="{}")
        self.socket.send(request.SerializeToString())
        while True:
            data = self.socket.recv(timeout=120)
            assert isinstance(data, bytes)
            message = ForwardMsg.FromString(data)
            if message.HasField("script_finished") and message.script_finished in _FINISHED:
                self.page = "\n".join(texts)
                return self.page
            texts += self._read(message)

    def idle(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while self.timers and (due := min(due for _, due in self.timers.values())) < until:
            time.sleep(max(0, due - time.monotonic()))
            fragment = min(self.timers, key=lambda each: self.timers[each][1])
            interval = self.timers[fragment][0]
            self.timers[fragment] = interval, time.monotonic() + interval
            self.rerun(fragment=fragment)
        time.sleep(max(0, until - time.monotonic()))

    def change(self, key: str, **value: Any) -> str:
        return self.rerun(*self.widgets[f"{self.game}:{key}"], **value)

    def press(self, key: str) -> str:
        return self.rerun(*self.widgets[key], trigger_value=True)

    def on_the_table(self, **sent: Any) -> str:
        table, fragment = self.widgets[f"{self.game}:table"]
        events = json.dumps([{"event": "sent", "value": self.seen | sent}])
        return self.rerun(f"$$STREAMLIT_INTERNAL_KEY_{table}__events", fragment, json_trigger_value=events)


@contextmanager
def visiting(address: str, game: str, query: str | Scene = "") -> Iterator[Visitor]:
    """Leaving the block closes the tab."""
    with connect(address, max_size=None, proxy=None, open_timeout=60, ping_interval=None) as socket:
        yield Visitor(socket, game, query if isinstance(query, str) else f"d={write_token(query)}")
