"""Make a `Game` of a page of rules."""

import ast
import re
import threading
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from core.engine.contract.bots import Bot
from core.engine.contract.design import WRITTEN
from core.engine.contract.game import SCORES, Game, Gauge, Line, Preset, Thinking
from core.engine.contract.metrics import SHARE
from core.engine.contract.state import WHOLE_WIN
from core.engine.playing.bots import LEARNER, RANDOM, SEARCH
from core.errors import InputError, quoted
from core.language.compiling.bots import options_of
from core.language.compiling.program import Program, packed
from core.language.learning import learning
from core.language.limits import VERSION
from core.language.names import PREFIX, is_name
from core.language.reading.page import Page, read_page
from core.language.reading.syntax import tidied
from core.language.running import guessing, verbs
from core.language.running.records import PageResult, PageState
from core.language.settings import params_class, program_of
from core.language.showing import metrics, narration, rulebook, view

if TYPE_CHECKING:
    from core.analysis.studies import Studies

POINT_WORTH = 0.02  # beside a win, where there is no rival to beat


@dataclass(frozen=True, eq=False, repr=False)
class PageGame(Game):
    """There is one for each name and text, for as long as anything refers to it."""

    pitch: str = ""

    @property
    def rules_version(self) -> int:
        return VERSION

    def rewritten(self, text: str) -> Game:
        return game_from(text, self.name)

    def __reduce__(self) -> tuple[Any, ...]:
        return game_from, (self.text, self.name)


def _slug(title: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", title.lower())[:40].strip("-") or "game"


def _own_bots(page: Page) -> list[Bot]:
    return [
        Bot(
            name,
            " ".join((ast.get_docstring(function) or "The designer's own.").split()),
            verbs.own_bot,
            options_of(function),
            variant=number,
            slowness=3,
        )
        for number, (name, function) in enumerate(page.bots.items())
    ]


def _point_worth(program: Program) -> float:
    return (-POINT_WORTH if program.declared.lowest_wins else POINT_WORTH) if program.declared.teams == 1 else 0.0


def _thinking(program: Program, own: list[Bot]) -> Thinking:
    def chance(games: Any, state: PageState, seat: int) -> Any:
        """A team's win is shared among its seats."""
        return games.win[:, seat] * games.allies[:, seat] / WHOLE_WIN

    gauges = [Gauge("Chance of winning", SHARE, chance)]
    if program.keeps_score:
        gauges.append(Gauge("Expected final score", "points", lambda games, state, seat: games.score[:, seat]))
    styles = (*(bot.name for bot in own), RANDOM.name)
    plans = {bot.name: f"play on as {bot.name} does" for bot in own} | {RANDOM.name: "play on at random"}
    return Thinking(styles, styles[0], _point_worth(program), tuple(gauges), plans=plans)


def _studies() -> "Studies":
    from core.language.showing.studies import studies

    return studies()


def made_game(text: str, name: str, marking: bool = False) -> PageGame:
    page = read_page(text)
    params = params_class(page, marking)
    program, own = program_of(params.checked({})), _own_bots(page)

    def seen(rules: Any, state: PageState, viewer: int) -> view.PageView:
        values = {name: int(value) for name, value in zip(page.settings, rules.settings, strict=False)}
        return view.view(program_of(params(**values)), rules, state, viewer)

    params.model_game = game = PageGame(
        name=name or f"{PREFIX}{_slug(page.title)}",
        title=page.title,
        pitch=rulebook.filled_in(page.pitch, program.declared.names),
        text=text,
        module="core.language",
        params=params,
        presets={WRITTEN: Preset("Every setting at its usual value.", {})},
        state=PageState,
        result=PageResult,
        build_rules=lambda params: packed(program_of(params)),
        setup=verbs.setup,
        legal=verbs.legal,
        apply=verbs.apply,
        redeal=guessing.redeal,
        tally=verbs.tally,
        view=seen,
        retell=lambda params, events, voice: narration.retell(program_of(params), events, voice),
        narrate=lambda params, sentence, voice: Line(sentence.text, sentence.rule, sentence.major),
        name_move=lambda params, *position: view.name_move(program_of(params), *position),
        rulebook=lambda params: rulebook.rulebook(program_of(params)),
        bots=(*own, RANDOM, LEARNER, SEARCH),
        probe=RANDOM.name,
        thinking=_thinking(program, own),
        learning=learning(own, _point_worth(program), program),
        secrets=program.has_secrets,
        metrics=lambda params: metrics.metrics(program_of(params)),
        histograms=metrics.histograms(program),
        headlines=metrics.headlines(program),
        notables=metrics.notables(program),
        observables=(SCORES,),
        default_games=10_000,
        load_studies=_studies,
    )
    return game


_alive: WeakValueDictionary[tuple[str, str], PageGame] = WeakValueDictionary()
_lock = threading.Lock()


@lru_cache(maxsize=32)
def game_from(text: str, name: str = "") -> PageGame:
    """Raises `Mistake`. Without a name, the game gets one from its title."""
    if name and not is_name(name):
        raise InputError(f"{quoted(name)} is not the name of a designer's game.")
    game = _alive.get((name, text := tidied(text))) or made_game(text, name)
    with _lock:
        return _alive.setdefault((game.name, text), game)
