"""All that a game written in Python needs, in one import. docs/adding-a-game.md says how the names fit together."""

from core.analysis.studies import Studies
from core.engine.chance import Pile, add, below, derive, draw, happens, left, rekey, shuffle, start_pile
from core.engine.clauses.clause import Card, Clause, Condition
from core.engine.clauses.firing import count_firings, hold, modifiers, renew, triggers
from core.engine.clauses.house import HouseParams
from core.engine.clauses.ideas import Idea
from core.engine.clauses.packing import pack
from core.engine.clauses.records import HouseResult, HouseRules, HouseState
from core.engine.clauses.vocabulary import Effect, Fact, Number, Trigger, Vocabulary
from core.engine.contract.bots import Bot, Option
from core.engine.contract.building import copy_settings
from core.engine.contract.events import Event, event, tell
from core.engine.contract.game import Game, Gauge, Line, Moment, Observable, Preset, Ruling, Thinking, Upgrade, Voice
from core.engine.contract.learning import Learning, Sight
from core.engine.contract.metrics import SCORE_MEAN, Histogram, Metric, Notable, seat_metrics
from core.engine.contract.params import Params, setting
from core.engine.contract.state import (
    MAX_SEATS,
    NOBODY,
    OVER,
    Moves,
    Player,
    Result,
    Rules,
    State,
    checkpoint,
    declare,
    leaders,
    move_of,
    offer,
    offer_each,
    target_of,
    verb_of,
)
from core.engine.machine.compiled import compiled, inlined
from core.engine.machine.pointers import address_of
from core.engine.machine.records import Byte, Long, Record, plain
from core.engine.playing.bots import LEARNER, RANDOM, SEARCH
from core.engine.playing.loops import result_at
from core.errors import InputError
