import itertools

import pytest

from tests.live.party import SHORT, Party


@pytest.fixture
def a_fixed_deal(monkeypatch):
    seeds = itertools.count(7_654_321_987_654)
    monkeypatch.setattr("secrets.randbelow", lambda limit: next(seeds))


@pytest.fixture
def party(tmp_path, a_fixed_deal):
    party = Party(tmp_path, "stressor", SHORT, ["Ann", "Bo"], ["Wu", "Xi"])
    party.host.do("deal")
    return party
