"""Twenty visitors on loopback move sliders and play, while one runs a large sweep.

Run as `python -m benchmarks.crowd [SECONDS]`.
They speak Streamlit's own protocol, since twenty browsers would measure the browsers. Exits with 1 on any failure.
"""

import json
import random
import re
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles
from typing import Any

import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import ClientConnection, connect

import core
from core.formats.link import Scene, write_token
from core.registry import NAMES
from tests.browser.driver import Server

VISITORS, MOST_MB, MOST_GROWTH_MB = 20, 1000, 60
SLIDERS: dict[str, tuple[str, Sequence[float]]] = {
    "stressor": ("multiplier", [quarters / 4 for quarters in range(2, 21)]),
    "vesuvio": ("eruption_threshold", range(5, 46)),
    "worrywart": ("turns", range(5, 81)),
}


class Visitor:
    def __init__(self, socket: ClientConnection, game: str, query: str) -> None:
        self.socket, self.game, self.query = socket, game, query
        self.widgets: dict[str, str] = {}  # ids, by key
        self.page = self.rerun()

    def rerun(self, widget: str = "", **value: Any) -> str:
        """Change one widget, and return all that the server sends for the page, as text."""
        request, texts = BackMsg(), list[str]()
        request.rerun_script.page_name, request.rerun_script.query_string = self.game, self.query
        if widget:
            request.rerun_script.widget_states.widgets.add(id=widget, **value)
        if table := self.widgets.get(f"{self.game}:table"):  # a browser always sends a component's state
            request.rerun_script.widget_states.widgets.add(id=table, json_value="{}")
        self.socket.send(request.SerializeToString())
        while True:
            data = self.socket.recv(timeout=120)
            assert isinstance(data, bytes)
            message = ForwardMsg.FromString(data)
            if message.HasField("script_finished") and message.script_finished == message.FINISHED_SUCCESSFULLY:
                return "\n".join(texts)
            element = message.delta.new_element
            assert not element.HasField("exception"), element.exception.message
            assert element.alert.format != element.alert.ERROR, element.alert.body
            kind = element.WhichOneof("type")
            found = getattr(getattr(element, kind), "id", "") if kind else message.delta.add_block.tab_container.id
            self.widgets[found.split("-", 2)[-1]] = found
            texts += [element.markdown.body, element.bidi_component.json]

    def change(self, key: str, **value: Any) -> str:
        return self.rerun(self.widgets[f"{self.game}:{key}"], **value)

    def on_the_table(self, **sent: Any) -> str:
        trigger = f"$$STREAMLIT_INTERNAL_KEY_{self.widgets[f'{self.game}:table']}__events"
        return self.rerun(trigger, json_trigger_value=json.dumps([{"event": "sent", "value": sent}]))


def browse(address: str, number: int, until: float) -> list[float]:
    """Each visitor has a seed and a name of their own, and must never be shown another's."""
    dice, game, waits = random.Random(number), NAMES[number % len(NAMES)], []
    name, values = SLIDERS[game]
    while time.monotonic() < until:  # leave and come back, so that old sessions must be let go
        with connect(address, max_size=None, proxy=None) as socket:
            visitor = Visitor(socket, game, f"seed={1000 + number}")
            for action in range(24):
                time.sleep(dice.uniform(1, 4))
                began = time.monotonic()
                if began > until:
                    break
                if action % 12 in (5, 11):
                    visitor.change("tab", string_value="Play" if action % 12 == 5 else "Simulate")
                elif action % 12 < 5:
                    page = visitor.change(f"side:{name}", double_array_value={"data": [dice.choice(values)]})
                    assert set(re.findall(r"Seed (\d+), with", page)) <= {str(1000 + number)}
                    assert "Seed " in page or "You can cancel" in page
                else:
                    page = visitor.on_the_table(act="step", typed={"name:0": f"Visitor{number}x"})
                    assert set(re.findall(r"Visitor(\d+)x", page)) <= {str(number)}
                    assert f"Visitor{number}x" in page or game == "worrywart"
                waits.append(time.monotonic() - began)
    return waits


def sweep(address: str, until: float) -> None:
    scene = Scene(core.design("vesuvio"), 10_000_000, tab="experiment", section="sweep")
    with connect(address, max_size=None, proxy=None) as socket:
        visitor = Visitor(socket, "vesuvio", f"d={write_token(scene)}")
        assert "You can cancel" in visitor.page
        visitor.rerun(visitor.widgets["run:sweep"], trigger_value=True)
        while time.monotonic() < until:
            time.sleep(2)
            visitor.rerun()


def main(seconds: float) -> bool:
    with Server(env={"NUMBA_THREADING_LAYER": "workqueue"}) as server, ThreadPoolExecutor(VISITORS + 1) as threads:
        address, process = server.url.replace("http", "ws") + "/_stcore/stream", psutil.Process(server.process.pid)
        for game in NAMES:
            with connect(address, max_size=None, proxy=None) as socket:
                Visitor(socket, game, "")
        until, memory = time.monotonic() + seconds, []
        sweeping = threads.submit(sweep, address, until)
        browsing = [threads.submit(browse, address, number, until) for number in range(VISITORS)]
        while time.monotonic() < until:
            time.sleep(1)
            memory.append(process.memory_info().rss / 2**20)
        waits = [wait for visitor in browsing for wait in visitor.result()]
        sweeping.result()
        busy = process.cpu_percent(2)
        time.sleep(18)
        idle, clean = process.cpu_percent(2), "Traceback" not in server.log
    fifths = [round(median(memory[len(memory) * n // 5 : len(memory) * (n + 1) // 5])) for n in range(5)]
    print(
        f"{len(waits):,} actions in {seconds:.0f} s, with no error and no crossed state; the log is "
        f"{'clean' if clean else 'NOT clean'}"
    )
    print(f"Reply: median {median(waits):.2f} s, 95% within {quantiles(waits, n=20)[-1]:.2f} s")
    print(f"Memory: peak {max(memory):.0f} MB; by fifths of the run {fifths}")
    print(f"The abandoned sweep: {busy:.0f}% of a core just after its visitor left, {idle:.0f}% twenty seconds later")
    return clean and max(memory) < MOST_MB and fifths[4] - fifths[3] < MOST_GROWTH_MB and idle < 20


if __name__ == "__main__":
    sys.exit(not main(float(sys.argv[1]) if sys.argv[1:] else 300))
