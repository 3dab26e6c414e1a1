"""Playbench: `streamlit run app.py`."""

import streamlit as st

from pages.ui.shell.router import route
from pages.ui.shell.server import BASE_PATH, lifespan
from pages.ui.table.live.routes import live_routes
from pages.ui.table.shortcut import shortcut_route


def apologise(error: Exception) -> bool:
    """Stands in for a traceback, which some hosts show whatever the configuration says. The log still gets it."""
    st.error("Something went wrong on our side. Your work is kept in this browser: reload the page to go on.")
    return True


routes = [shortcut_route(BASE_PATH), *live_routes(BASE_PATH)]
app = st.App(route, routes=routes, lifespan=lifespan, on_script_error=apologise)

if __name__ == "__main__":  # run as a plain script, as Streamlit's AppTest does
    route()
