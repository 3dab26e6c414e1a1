"""What can never matter in Vesuvio. `tests/clauses/test_every_word.py` finds by playing whatever is missing here."""

from core.engine.clauses.clause import MAX_VALUE
from core.engine.clauses.vocabulary import ABSENT, Futile
from core.games.vesuvio.rules.house.words import Ground
from core.games.vesuvio.rules.stones import GREEN, RED

_ACTING = (
    "turn_starts special_action stops turn_ends slides drops meets reaches_tier reaches_top digs keeps cheers "
    "is_cheered hinders is_hindered sieves survives_lava"
)
_PLAYING = (
    "action_points step_cost trail_cost slope_cost rift_cost slide_cost slide_reach slide_drops stones_saved dig_cost "
    "dig_stones dig_choice pick_stones pick_cost cheer_cost cheer_gift cheer_bonus hinder_cost hinder_debt "
    "hinder_suffered sieve_stones sieve_cost special_cost pressure lava_turns"
)
_SCORING = "game_ends stone_score dead_share score"
_SHARING_A_SQUARE = "meets hinders is_hindered sieves hinder_cost hinder_debt hinder_suffered sieve_stones sieve_cost"
_ERUPTING = "escapes sets_it_off erupts lava_advances survives_lava dies slides drops game_ends"
_BETWEEN_TURNS = "game_starts round_starts round_ends lava_advances game_ends"
_NOTHING_YET = (
    "alike dead_count debt digs_here digs_this_turn erupted escaped_count fewest_stones green_stones highest leading "
    "lowest most_stones orange_stones peak points record red_stones rocks sets stones suit_working total trailing"
)

SETTLED: dict[str, dict[str, int]] = {
    f"{_ACTING} {_PLAYING} game_starts": {"in_play": True, "dead": False},
    f"escapes dies {_SCORING}": {"in_play": False},
    "escapes sets_it_off erupts steps": {"dead": False},
    "dies dead_share": {"dead": True, "suit_working": False},
    f"{_BETWEEN_TURNS} {_SCORING} action_points cheer_gift": {"ap": 0},
    f"{_ERUPTING} {_SCORING} slide_cost slide_reach slide_drops stones_saved lava_speed lava_turns": {"erupted": True},
    _SCORING: {"company": 0, "rivals_in_play": 0},
    f"{_SCORING} {_SHARING_A_SQUARE}": {"highest": False, "lowest": False},
    "game_starts": dict.fromkeys(_NOTHING_YET.split(), 0) | {"first_out": True, "round": 1},
    "game_starts escapes": {"ground": Ground.BASE_CAMP, "height": 0, "tier": GREEN, "on_slope": False, "digs_here": 0},
    "game_starts sets_it_off erupts": {"lava_gap": ABSENT},
    "sets_it_off erupts": {"rounds_erupting": 0, "dead_count": 0, "suit_working": False},
    "game_starts sets_it_off erupts game_ends": {"place": 0},
    "game_starts sets_it_off erupts game_ends round_starts round_ends": {"place_this_round": 0},
    "dies survives_lava reaches_top": {"lava_gap": 0},
    "escapes": {"lava_gap": MAX_VALUE},  # no lava comes near base camp
    "survives_lava": {"suit_working": True},
    "lava_turns": {"suit_working": False},
    "turn_starts action_points": {"digs_this_turn": 0},
    "slides drops slide_drops stones_saved": {"on_slope": True},
    "reaches_top": {"tier": RED, "on_slope": False},
    "trail_cost rift_cost": {"in_stride": False},
    "dig_cost pick_cost": {"ground": Ground.A_MINE},
}
SETTLED["game_starts"] |= {"standing": ABSENT, "rounds_erupting": ABSENT}

_OWN_TURN = "turn_starts special_action steps slides drops meets reaches_tier reaches_top digs keeps sets_it_off"
_RIVALS = "other next previous others"
_ON_THE_MOUNTAIN = "gain_ap lose_ap end_turn move_up move_down make_dirt make_rift make_mine"
_STONES = "drop_random drop_best drop_worst steal_random steal_best give_worst give_best bank"

FUTILE = (
    Futile(
        "game_ends",
        f"{_ON_THE_MOUNTAIN} go_home swap_places quake raise_total lower_total erupt advance_lava",
        "",
        "the game is over",
    ),
    Futile(
        "game_ends", "steal_random steal_best give_worst give_best steal_card", "next previous", "nobody is in play"
    ),
    Futile("escapes dies", _ON_THE_MOUNTAIN, "self", "that player has left play"),
    Futile("escapes dies", "swap_places", "", "that player has left play"),
    Futile("escapes", "go_home", "self", "that player is in base camp already"),
    Futile(_ERUPTING, "erupt", "", "the volcano has erupted already"),
    Futile(f"{_BETWEEN_TURNS} stops turn_ends dies survives_lava", "end_turn", "", "nobody has AP in hand then"),
    Futile(
        f"{_OWN_TURN} hinders sieves is_cheered", "end_turn", _RIVALS, "only the player who is acting has AP in hand"
    ),
    Futile("cheers is_hindered", "end_turn", "self", "only the player who is acting has AP in hand"),
    Futile("game_starts", "advance_lava", "", "there is no lava yet"),
    Futile("game_starts", f"{_STONES} lower_total", "", "nobody has dug a stone yet"),
    Futile("game_starts", "swap_places steal_card", "leader last", "everybody is level"),
    Futile("drops", "drop_it", "", "the stone has been dropped already"),
    Futile("keeps cheers sieves", "drop_it", _RIVALS, "another player has that stone"),
    Futile("is_cheered", "drop_it", "self", "another player has that stone"),
    Futile("meets hinders is_hindered sieves", "swap_places", "other", "the two are on one square"),
    Futile("reaches_top", "move_up", "self", "there is nothing above the summit"),
    Futile("survives_lava", "make_dirt make_rift make_mine", "self", "the lava has taken that square"),
)
