"""Each character does what its description says."""

from collections import Counter

import pytest

import core
from core.engine.contract.design import Design
from core.engine.playing.match import Match
from core.games.vesuvio import GAME
from core.games.vesuvio.rules.events import Cheered, Discarded, Erupted, Hindered, Kept, Sieved, Slid, Stepped
from core.games.vesuvio.rules.house.cards import SIEVE, WRITTEN


def games(bot, count=60):
    return [
        Match(Design.of(GAME, {}, [bot, "prospector", "prospector", "prospector"]), index=n).finish()
        for n in range(count)
    ]


def deeds(bot):
    return Counter(
        type(event)
        for game in games(bot)
        for events in game.events
        for event in events
        if getattr(event, "seat", None) == 0
    )


def test_the_default_bot_uses_slopes_and_flees_in_time():
    assert (
        sum(
            any(
                square > 34
                for square in (event.square for events in game.events for event in events if isinstance(event, Stepped))
            )
            for game in games("prospector")
        )
        > 45
    )
    assert deeds("prospector")[Slid] > 0
    assert core.simulate("vesuvio", games=2000).metrics["survival_rate"].low > 0.9


@pytest.mark.parametrize(("tier", "name"), [(1, "green"), (2, "orange"), (3, "red")])
def test_a_climber_digs_in_its_tier(tier, name):
    design = core.design("vesuvio", {"eruption_threshold": 8}, bots=f"climber:tier={tier}")
    assert core.simulate(design, games=500).metrics[f"stones_{name}"].value > 0.95


def test_a_camper_with_no_ambition_never_leaves():
    assert deeds("camper:points=0")[Stepped] == 0
    assert deeds("camper")[Kept] > 60


def test_only_the_gambler_starts_a_dig_after_the_eruption():
    def late_digs(bot):
        found = 0
        for game in games(bot):
            erupted = next(
                step for step, events in enumerate(game.events) if any(isinstance(e, Erupted) for e in events)
            )
            found += sum(
                seat == 0 and move >> 8 == 3
                for seat, move in zip(game.actors[erupted:], game.moves[erupted:], strict=True)
            )
        return found

    assert late_digs("prospector") == 0 < late_digs("gambler")


def test_the_saboteur_drafts_the_sieve_and_makes_mischief():
    assert WRITTEN.index(SIEVE) in games("saboteur", 1)[0].view().geologists[0].gear
    assert all(deeds("saboteur")[kind] for kind in (Cheered, Hindered, Sieved))


def test_the_plodder_keeps_to_the_trail():
    assert not any(deeds("plodder")[kind] for kind in (Cheered, Hindered, Slid, Discarded))


def test_no_eruption_gives_nulls():
    found = core.simulate(core.design("vesuvio", {"eruption_threshold": 150}), games=50).metrics
    assert (found["stall_rate"].value, found["survival_rate"].value, found["seat_gap"].value) == (1, None, None)


def test_wins_and_wipe_outs_add_up():
    found = core.simulate(core.design("vesuvio", bots="plodder"), games=3000).metrics
    assert found["wipeout_rate"].value + sum(found[f"win_share_seat_{n}"].value for n in (1, 2, 3, 4)) == pytest.approx(
        1
    )
