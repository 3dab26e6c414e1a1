"""What the learner needs of a page's game."""

from functools import lru_cache

from core.engine.contract.bots import Bot
from core.engine.contract.design import Design
from core.engine.contract.learning import Learning
from core.engine.machine.records import address
from core.engine.playing.bots import RANDOM
from core.engine.playing.match import Match
from core.engine.playing.seating import Seating
from core.language.compiling.program import Program
from core.language.running.codes import Kind
from core.language.running.observing import observe
from core.language.running.records import Effort
from core.language.settings import PageParams, program_of

HEARD, GAMES = 2, 3
# In the interpreter's steps: the learner's own work on a decision, and a decision's cost in a fit of usual length.
OWN_STEPS, USUAL_STEPS = 60, 140
STEPS_FOR_A_PIECE = 6  # that a bot spends on its guess at the hidden ones


def _sizes(params: PageParams) -> tuple[int, int]:
    return len(program_of(params).facts), len(program_of(params).traits)


@lru_cache(maxsize=128)
def _slowness(params: PageParams) -> float:
    """From the steps that a few games take, so that a fit costs much the same time whatever the page."""
    design, effort, layout = Design(params.model_game, params), Effort.new(), program_of(params).layout
    assert design.game.learning
    heard = design.game.learning.voters or design.game.learning.advisers[:1]
    voters, chance = [Seating(design.seated(name)) for name in heard], design.seated(RANDOM.name)
    guessing = STEPS_FOR_A_PIECE * len(layout.pieces) if any(map(layout.is_hidden, layout.declared.components)) else 0
    steps = moves = 0
    for index in range(GAMES):
        match = Match(chance, 0, index)
        while not match.over:
            for voter in voters:
                voter.seats.players[match.actor].prepared = address(effort)
                voter.bot_move(match.state, 0, index)
            match.play(match.bot_move())
        steps, moves = steps + int(match.state.steps_taken), moves + len(match.moves) + 1
    return ((steps + int(effort.steps)) / moves + len(voters) * guessing + OWN_STEPS) / USUAL_STEPS


def _needs_surprise(program: Program) -> bool:
    """Players choose at once or in secret, or they bluff: they bet on private cards or dice that they never play."""
    at_once = bool(program.declared.page.calls("together")) or any(each.secret for each in program.questions)
    private = any(0 < len(spot.viewers) < program.declared.players for spot in program.layout.piles.values())
    return at_once or (private and all(each.options.kind != Kind.PIECE for each in program.questions))


def learning(own_bots: list[Bot], point_worth: float, program: Program) -> Learning:
    """The learner hears the choices of the designer's first bots, and learns how far to trust them.

    With no rivals, play at random may never win, and so teach nothing. There it starts by doing as they do.
    """
    names = tuple(bot.name for bot in own_bots[:HEARD])
    has_rivals = program.declared.teams > 1
    advisers, voters = ((), names) if has_rivals else (names, ())
    unpredictable = has_rivals and _needs_surprise(program)
    return Learning(observe, _sizes, point_worth, advisers, voters, slowness=_slowness, unpredictable=unpredictable)
