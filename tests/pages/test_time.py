"""Dates are the visitor's."""

from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from pages.ui.widgets.pieces import when

SUMMER, WINTER = (datetime(2026, month, 1, 23, 30, tzinfo=UTC).timestamp() for month in (7, 12))


@pytest.mark.parametrize(
    ("zone", "summer"), [("Europe/Rome", "01:30"), ("Nowhere/New", "00:30"), ("../x", "00:30"), (None, "00:30")]
)
def test_a_date_has_the_summer_time_of_its_own_day(monkeypatch, zone, summer):
    monkeypatch.setattr("streamlit.context", SimpleNamespace(timezone=zone, timezone_offset=-60))
    assert (when(SUMMER), when(WINTER)) == (f"2 Jul 2026, {summer}", "2 Dec 2026, 00:30")
