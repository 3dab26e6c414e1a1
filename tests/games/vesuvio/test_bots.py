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


def test_the_prospector_uses_slopes_and_flees_in_time():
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
    assert core.simulate(core.design("vesuvio", bots="prospector"), games=2000).metrics["survival_rate"].low > 0.9


@pytest.mark.parametrize(("tier", "name"), [(1, "green"), (2, "orange"), (3, "red")])
def test_a_climber_digs_in_its_tier(tier, name):
    design = core.design("vesuvio", {"eruption_threshold": 8}, bots=f"climber:tier={tier}")
    assert core.simulate(design, games=500).metrics[f"stones_{name}"].value > 0.95


def test_a_camper_with_no_ambition_never_leaves():
    assert deeds("camper:points=0")[Stepped] == 0
    assert deeds("camper")[Kept] > 60


def test_the_gambler_and_the_veteran_start_digs_after_the_eruption():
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

    assert late_digs("prospector") == 0 < min(late_digs("gambler"), late_digs("veteran"))


def test_the_saboteur_drafts_the_sieve_and_makes_mischief():
    assert WRITTEN.index(SIEVE) in games("saboteur", 1)[0].view().geologists[0].gear
    assert all(deeds("saboteur")[kind] for kind in (Cheered, Hindered, Sieved))


def test_the_veteran_cheers_and_gets_home_from_a_long_game():
    done = deeds("veteran")
    assert (done[Cheered] > 0, done[Hindered]) == (True, 0)
    long_game = core.design("vesuvio", {"eruption_threshold": 30})
    veteran, prospector = (
        core.simulate(long_game.seated(bot), games=500).metrics["survival_rate"] for bot in ("veteran", "prospector")
    )
    assert veteran.low > prospector.high + 0.1


def test_search_does_not_wait_for_rivals_who_never_dig():
    idle = ["search:budget=50", *["camper:points=0"] * 3]
    found = core.simulate(core.design("vesuvio", {"eruption_threshold": 12}, bots=idle), games=20).metrics
    assert (found["stall_rate"].value, found["standoff_rate"].value) == (0, 0)


def test_search_does_not_know_the_limit_on_rounds():
    short, long = (
        Match(Design.of(GAME, {"max_rounds": most, "eruption_threshold": 60}, "search:budget=20")).finish().moves
        for most in (5, 200)
    )
    assert len(short) < len(long)
    assert long[: len(short)] == short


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
