"""Playbench: `streamlit run app.py`."""

from pages.ui.router import route

route()
