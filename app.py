"""Playbench: `streamlit run app.py`."""

import streamlit as st

from pages.ui.shell.router import route
from pages.ui.shell.server import ROUTES, apologise, lifespan

app = st.App(route, routes=ROUTES, lifespan=lifespan, on_script_error=apologise)

if __name__ == "__main__":  # run as a plain script, as Streamlit's AppTest does
    route()
