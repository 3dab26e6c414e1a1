"""For each game, a check that a position has every piece once. The conformance suite fails a game that has none."""

from core.engine.machine.cardsets import members
from core.engine.machine.records import plain
from core.games.vesuvio.rules.board import stone_kinds
from core.games.vesuvio.rules.stones import STACK_SIZE, stones_in
from core.language.running.codes import Field
from core.language.settings import program_of


def in_pile(pile):
    return pile.cards[pile.taken : pile.length]


def check_stressor(state, params):
    deck = [card for card in in_pile(state.deck) if card not in members(state.skipped)]
    held = [cards for sleeper in state.sleepers for cards in (sleeper.hand, sleeper.kept, *sleeper.passing)]
    focus = [state.focus] if state.focus >= 0 else []
    loose = [
        card for cards in (*held, state.discards, state.market, state.played, state.offered) for card in members(cards)
    ]
    assert sorted(deck + loose + focus) == list(params.faces)
    assert [sum(each.points) for each in state.sleepers] == state.race.scores[: len(state.sleepers)]
    assert min(state.race.scores) >= 0


def check_vesuvio(state, params):
    faces, heaps = stone_kinds(params), [state.drawn, state.lost, *(each.stones for each in state.geologists)]
    stacked = [tier * STACK_SIZE + place for tier, pile in enumerate(state.piles) for place in in_pile(pile)]
    assert sorted(stacked + [stone for heap in heaps for stone in stones_in(heap)]) == list(faces)
    for each in state.geologists:
        assert each.stones_worth == sum(faces[stone].worth for stone in stones_in(each.stones))
    for kind, card in enumerate(params.cards):  # a second copy in one hand, and a lost card, are set aside
        held = sum(kind in members(each.gear) for each in state.geologists)
        assert held + state.laid_out[kind] + state.undealt[kind] <= card.copies


def check_worrywart(state, params):
    assert (
        len(set(state.deck.cards[: state.deck.length]))
        == params.protagonist_cards + params.villains * params.villain_cards
    )
    assert set(state.thread_of[: params.villains]) == set(members(state.open | state.settled))


def check_pig(state, params):
    """Pig has no pieces but points, and nobody can have fewer than none."""
    assert min(state.at_stake, *state.race.scores) >= 0


def check_page(match):
    """Any page of rules: each piece lies in the one pile that it names, and no cell past the page's own is touched."""
    layout, cells = program_of(match.design.params).layout, match.state.cells
    order, starts = cells[layout.order : layout.starts].tolist(), cells[layout.starts : layout.details].tolist()
    assert sorted(order) == list(range(1, len(layout.pieces) + 1)) and starts == sorted(starts)
    for pile in layout.piles:
        assert all(cells[layout.detail(piece, Field.PILE)] == pile for piece in order[starts[pile] : starts[pile + 1]])
    for number, (piece, first) in enumerate(layout.pieces, 1):
        assert 0 <= cells[layout.detail(number, Field.FACE)] - first < len(piece.faces)
    assert cells[0] == 0 and not cells[match.rules.cell_count :].any()


_CHECKS = {"stressor": check_stressor, "vesuvio": check_vesuvio, "worrywart": check_worrywart, "pig": check_pig}


def check_conserved(match):
    if match.game.text:
        check_page(match)
        return
    assert match.game.name in _CHECKS, f"Add a check that {match.game.title}'s pieces are conserved to {__name__}."
    _CHECKS[match.game.name](plain(match.state), match.design.params)
