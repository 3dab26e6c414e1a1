"""What every game must do, under random settings and random moves, with bounds checking on."""

import contextlib
import faulthandler
import mmap
import multiprocessing
import pickle
import resource
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.analysis.summary import Summary
from core.engine.contract.building import copy_settings
from core.engine.contract.design import Design
from core.engine.contract.game import ONLOOKER, TEACHER, Voice
from core.engine.contract.state import Rules, State
from core.engine.machine.records import plain, raw
from core.engine.playing.loops import make_move
from core.engine.playing.match import Match, default_names
from core.engine.playing.seating import Seating
from core.engine.running.runner import Run, Work, play_runs
from core.errors import InputError
from core.language.game import game_from
from core.language.templates import TEMPLATES
from core.registry import find_game
from tests.games.conservation import check_conserved
from tests.games.strategies import GAMES, TEXT_SAMPLES, designs, quick_bots, wander

# One interpreter plays every template, so the quick run takes the one that uses most of it.
PAGES = [
    pytest.param(game_from(each.text), marks=[] if each.name == "drafting" else pytest.mark.slow) for each in TEMPLATES
]
every_game = pytest.mark.parametrize("game", [*GAMES, *PAGES], ids=lambda game: game.name)
seeds = st.integers(0, 2**53 - 1)


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")  # numba prints the error too
def test_bounds_checking_fires():
    match = Match(Design.of(find_game("stressor")))
    match.state.actor = 9
    with pytest.raises(IndexError):
        match.legal()


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")  # numba prints the error too
def test_bounds_checking_fires_through_the_shared_loop():
    table = Seating(Design.of(find_game("vesuvio"), bots="prospector"))
    table.seats.players[0].variant = 1000
    with pytest.raises(IndexError):
        table.play(0, 0, 1)


@every_game
@given(data=st.data(), seed=seeds)
@settings(max_examples=20)
def test_pieces_are_conserved_and_illegal_moves_change_nothing(game, data, seed):
    design = data.draw(designs(game))
    for match in wander(design, seed, 150):
        check_conserved(match)
        legal, before = match.legal(), raw(match.state).tobytes()
        assert len(set(legal)) == len(legal)
        assert bool(legal) != match.over
        with pytest.raises(InputError, match="cannot be played"):
            match.play(next(move for move in range(seed % 3000 - 5, 10**4) if move not in legal))
        assert raw(match.state).tobytes() == before


@every_game
@given(data=st.data(), seed=seeds)
@settings(max_examples=15)
def test_every_event_and_move_has_words(game, data, seed):
    design = data.draw(designs(game))
    names, rules = default_names(design.params.seats), {rule.id for rule in design.rulebook}
    for match in wander(design, seed):
        assert all(match.name_move(move, names) for move in match.legal())
        for viewer in (TEACHER, ONLOOKER):
            for line in match.lines(len(match.moves), Voice(names, viewer)):
                assert line.text[-1] in ".!"
                assert line.rule in rules or not rules


@every_game
@given(data=st.data(), seed=seeds, index=st.integers(0, 10**9))
@settings(max_examples=25)
def test_a_game_ends_and_stepping_it_gives_the_batchs_result(game, data, seed, index):
    design = data.draw(designs(game))
    design = design.seated([data.draw(st.sampled_from(quick_bots(game))) for _ in design.bots])
    row = Seating(design).play(seed, max(0, index - 2), index + 1)[-1]
    assert Match(design, seed, index).finish().result() == plain(row.view(game.result.layout)[0])


@every_game
@given(data=st.data(), seed=seeds)
def test_every_metric_is_a_number_or_null(game, data, seed):
    design = data.draw(designs(game)).seated(data.draw(st.sampled_from(quick_bots(game))))
    run = Run((design,), data.draw(st.sampled_from([1, 2, 60])), seed)
    for name, found in Summary(run, list(play_runs([run], Work()))[-1][1]).estimates().items():
        numbers = [each for each in (found.low, found.value, found.high) if each is not None]
        assert np.isfinite(numbers).all() and numbers == sorted(numbers), name


@every_game
@given(data=st.data(), seed=seeds)
@settings(max_examples=10)
def test_a_redeal_changes_neither_the_view_nor_any_bots_choice(game, data, seed):
    design = data.draw(designs(game))
    bots = quick_bots(game) + (["search:budget=10"] if game.thinking else [])
    tables = {bot: Seating(design.seated(bot)) for bot in bots}
    for match in wander(design, seed, 60):
        if match.over or len(match.moves) % 3:
            continue
        for seat in range(design.params.seats):
            guess = match.redealt(seat, seed + 1)
            assert guess.view(seat) == match.view(seat)
            check_conserved(guess)
        real, guess = match.fork(), match.redealt(match.actor, seed + 2)
        assert real.redealt(match.actor, 7).view() == guess.redealt(match.actor, 7).view()
        for bot, table in tables.items():
            real.seating = guess.seating = table
            assert real.bot_move() == guess.bot_move(), bot
            assert real.bot_move() in match.legal(), bot


@every_game
def test_results_depend_on_neither_threads_nor_chunks(game):
    run = Run((Design.of(game, bots=game.believable_bot),), 601, 5)
    found = []
    for threads, seconds in ((1, 10), (3, 0.0005)):
        with ThreadPoolExecutor(threads) as executor:
            found.append(list(play_runs([run], Work(executor=executor, width=threads, chunk_seconds=seconds)))[-1][1])
    assert np.array_equal(found[0].products, found[1].products)
    for name, table in found[0].histograms[0].items():
        assert np.array_equal(table, found[1].histograms[0][name])


@every_game
def test_a_design_can_be_sent_to_a_worker(game):
    assert pickle.loads(pickle.dumps(Design.of(game))) == Design.of(game)


def variations(design, setting):
    """The design with other values for one setting: its extremes, or its samples."""
    options = setting.options or TEXT_SAMPLES[setting.name]
    for value in (options[-1], options[0]) if setting.numeric else options:
        with contextlib.suppress(InputError):
            if (variant := design.changed({setting.name: value})) != design:
                yield variant


def plays_differently(design, variant):
    for bot in reversed(quick_bots(design.game)):
        if not np.array_equal(*(Seating(each.seated(bot)).play(0, 0, 100) for each in (design, variant))):
            return True
    return False


@every_game
def test_each_setting_can_change_play(game):
    """Some matter only beside another, as a seat's number does to a handicap, so one other setting may move too."""
    written, declared = Design.of(game), game.params.settings().values()

    def bases(setting):
        yield written
        for other in sorted(declared, key=lambda other: other.rule != setting.rule):
            yield from variations(written, other)

    idle = [
        setting.name
        for setting in declared
        if not any(plays_differently(base, variant) for base in bases(setting) for variant in variations(base, setting))
    ]
    assert idle == []


def test_a_setting_that_no_rule_reads_is_an_error():
    params = find_game("stressor").params()
    with pytest.raises(TypeError, match="No rule reads the setting nights"):
        copy_settings(Rules.new(), params, by_hand=params.settings().keys() - {"nights"})


def survives_read_only(matches, deed, folder):
    """Do something to each match with its state in read-only memory, where even a write that is undone is fatal."""

    def attempt():
        faulthandler.disable()
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        for match in matches:
            (folder / "state").write_bytes(raw(match.state).tobytes())
            with (folder / "state").open("rb") as file:
                memory = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            match.state = np.frombuffer(memory, match.state.dtype)[0]
            deed(match)

    child = multiprocessing.get_context("fork").Process(target=attempt)
    child.start()
    child.join()
    return child.exitcode == 0


@every_game
def test_bots_never_write_to_the_state(game, tmp_path):
    matches = []
    for bot in quick_bots(game) + (["search:budget=10"] if game.thinking else []):
        matches += [match.fork() for match in wander(Design.of(game, bots=bot), 3, 80) if not match.over][::4]
    assert survives_read_only(matches, Match.bot_move, tmp_path)

    def move(match):
        make_move(Rules.within(match.rules), State.within(match.state), match.legal()[0])

    assert not survives_read_only(matches, move, tmp_path)
