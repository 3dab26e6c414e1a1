"""Charts as HTML and SVG that fit any width without a script, so that the app and the report show the same."""

from pathlib import Path

CHART_STYLE = Path(__file__).with_name("chart.css")
