"""Vesuvio on the table: the mountain, the running total and the geologists."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from core.engine.clauses.english import capital
from core.engine.contract.game import ONLOOKER, TEACHER
from core.engine.contract.state import joined, split
from core.games.vesuvio import GAME
from core.games.vesuvio.bots.routes import Walk
from core.games.vesuvio.rules.board import mountain
from core.games.vesuvio.rules.house.words import Num
from core.games.vesuvio.rules.notation import RIFT, TIERS
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.rules.state import Phase, Status, Verb
from core.games.vesuvio.studies.drawing import (
    INK,
    at_square,
    bridge,
    picture,
    points,
    scenery,
    text,
    tier_shape,
    tile_face,
)
from core.games.vesuvio.studies.layout import layout
from core.games.vesuvio.studies.position import ground, icon, pawn, stone
from core.games.vesuvio.text.gear import card_name, gear_text
from core.games.vesuvio.text.reasons import unavailable
from core.games.vesuvio.view import GeologistView, VesuvioView
from core.markup import Markup, tag
from core.play.device import Device
from core.words import counted, listed
from pages.ui.games.vesuvio_staging import set_up_a_position
from pages.ui.table.table import Drawn, Sight, TableView, action, meter, refusing

Walks = dict[int, Walk]
_WARNING = tag(
    "g", tag("path", d="M0-9 9 7H-9z", fill="#ffd83d", stroke=INK), text("!", 0, 5.5, 12), transform="translate(17,-16)"
)


def _walks(device: Device) -> Walks:
    """The cheapest walk to each square, if this device may move."""
    return device.match.view(device.match.actor).walks if device.may_move else {}


def tap(device: Device, square: int) -> list[int]:
    """A first tap shows the route. A second walks it, as far as this turn's AP go, or until a rule steps in."""
    now = device.match.view(ONLOOKER)
    if square not in (routes := _walks(device)):
        return []
    if device.selected != square:
        device.selected = square
        return []
    ahead, moves = device.match.fork(), []
    for step in routes[square].squares:
        if (move := joined(Verb.STEP, step)) not in ahead.legal():
            break
        ahead.play(move)
        moves.append(move)
        then = ahead.view(ONLOOKER)
        as_planned = (now.actor, step, now.round, now.erupted, now.lava)
        if (then.actor, then.geologists[now.actor].square, then.round, then.erupted, then.lava) != as_planned:
            break
    return moves


def _square(sight: Sight, view: VesuvioView, square: int, routes: Walks) -> Markup:
    params, depth = sight.params, mountain(sight.params)[square].depth
    burning, next_to_go = depth <= view.lava, view.lava < depth <= view.next_lava
    face, what = ground(params, square, view.tiles[square], burning)
    drawn = [face, next_to_go and _WARNING]
    if next_to_go:
        what += ", taken by the next lava"
    if square in routes:
        use = {
            "data_act": "tap",
            "data_value": square,
            "tabindex": 0,
            "aria_label": f"{what}: {routes[square].cost} AP away",
        }
    elif sight.moves and view.phase == Phase.ACT:
        here = square == view.geologists[view.actor].square
        why = (
            "You are here."
            if here
            else "Nobody steps onto lava (V15)."
            if burning
            else "There is no open way to that square."
        )
        use = refusing(why) | {"aria_label": what}
    else:
        return at_square(params, square, drawn, role="img", aria_label=what)
    return at_square(params, square, drawn, role="button", **use)


@lru_cache(maxsize=2)
def _key(lava_coming: bool) -> Markup:
    entries = [
        (icon(tier_shape(0), tile_face(2)), "mine, and its AP"),
        (icon(tier_shape(0), tile_face(RIFT)), "rift"),
        (icon(tag("circle", r=23, fill="#c9bba8"), tag("g", bridge(), transform="scale(1.3)")), "bridge, no junction"),
        *((icon(tier_shape(tier)), name) for tier, name in enumerate(TIERS)),
    ]
    if lava_coming:
        entries.append((icon(tag("g", _WARNING, transform="scale(2) translate(-17,16)")), "lava comes next"))
    return tag("div", [tag("span", icon, f" {words}") for icon, words in entries], class_="key")


def _route_in_words(sight: Sight, view: VesuvioView, routes: Walks) -> Markup | None:
    advice = [tag("small", "Tap a square to see the way there.")]
    if (goal := sight.device.selected) in routes:
        cost = routes[goal][0]
        reach = "this turn" if cost <= view.ap else f"more than the {view.ap} you have, so you will stop on the way"
        advice = [
            tag("span", tag("b", f"{mountain(sight.params)[goal].name.capitalize()}: {cost} AP"), f", {reach}."),
            action("Go", "tap", goal, class_="main"),
        ]
    return tag("div", advice, class_="route", role="status") if routes else None


def _stage(sight: Sight, view: VesuvioView, routes: Walks) -> Any:
    params, line = sight.params, ""
    if (goal := sight.device.selected) in routes:
        path = (view.geologists[view.actor].square, *routes[goal].squares)
        line = points(layout(params).way(path))
    route = tag(
        "polyline",
        points=line,
        fill="none",
        stroke="#ffd83d",
        stroke_width=5,
        stroke_linecap="round",
        stroke_linejoin="round",
        stroke_dasharray="1 9",
        pointer_events="none",
        style="filter:drop-shadow(0 0 1.5px #000)",
    )
    squares = [_square(sight, view, square, routes) for square in range(len(view.tiles))]
    if view.actor >= 0 and view.phase != Phase.DRAFT:
        here = view.geologists[view.actor].square
        route += at_square(params, here, tag("circle", r=90, fill="none"), data_concern=True)
    pawns = [pawn(params, view, seat) for seat in range(len(view.geologists))]
    board = picture(params, "The mountain", scenery(params, view.erupted), squares, route, pawns, role="group")
    sky = tag("div", board, class_="sky erupted" if view.erupted else "sky", data_concern=view.phase == Phase.DRAFT)
    return [sky, _key(view.next_lava > view.lava)]


def _total(params: VesuvioParams, view: VesuvioView) -> str:
    speed = counted(view.next_lava - view.lava, "square")
    if view.actor < 0:
        return f"Total {view.total}."
    if not view.erupted:
        return f"Total {view.total}. It erupts above {params.eruption_threshold}."
    if params.using(Num.LAVA_SPEED):
        return f"Erupting! Total {view.total}: about {speed} of lava next, by a house rule."
    return f"Erupting! Total {view.total}: the lava takes {speed} each {params.lava_timing}."


def _order(sight: Sight, view: VesuvioView) -> Markup | None:
    playing = [seat for seat in view.order if view.geologists[seat].status == Status.IN_PLAY]
    if sight.params.turn_order == "seats" or not view.round or view.actor < 0 or len(playing) < 2:
        return None
    names = [sight.names[seat] + (f" (said {view.said[seat]})" if any(view.said) else "") for seat in playing]
    return tag("small", f"Order: {listed(names)}.")


def _held(sight: Sight, view: VesuvioView) -> Markup | None:
    """The viewer's own stones, which a phone would otherwise show only far below the mountain."""
    seat = view.actor if sight.eyes == TEACHER else sight.eyes
    if seat < 0 or not view.round:
        return None
    me = view.geologists[seat]
    stones = [stone(sight.params, seen) for seen in me.stones]
    extras = [tag("span", extra, class_="chip") for extra in _extras(me)]
    return tag("div", tag("span", sight.badge(seat), f": {_worth(me)}"), stones, extras, class_="held")


def _status(sight: Sight, view: VesuvioView) -> Any:
    when = f"Round {view.round}" if view.round else "The draft"
    return [
        tag("div", tag("b", f"{when} · "), _total(sight.params, view)),
        meter(view.total, sight.params.eruption_threshold, "The total"),
        _order(sight, view),
        _held(sight, view),
    ]


def _extras(me: GeologistView) -> list[str]:
    extras = {f"{me.bonus:+} by house rules": me.bonus, f"{me.banked} banked": me.banked}
    return [words for words, amount in extras.items() if amount]


def _chips(sight: Sight, me: GeologistView) -> list[str]:
    if me.status != Status.IN_PLAY:
        return ["escaped" if me.status == Status.ESCAPED else "lost to the lava", *_extras(me)]
    verb, target = split(me.task)
    task = f"stepping to {mountain(sight.params)[target].name}" if verb == Verb.STEP else "digging"
    amounts = {
        f"owes {me.debt} AP": me.debt,
        f"{me.saved} AP more next turn": me.saved,
        f"{task}: {me.owed} AP to go": me.owed,
    }
    return [mountain(sight.params)[me.square].name, *(words for words, ap in amounts.items() if ap), *_extras(me)]


def _worth(me: GeologistView) -> str:
    if me.score is not None:
        return counted(me.score)
    if me.points is None or me.status == Status.DEAD:
        return counted(len(me.stones), "stone")
    return counted(me.points)


def _gear(sight: Sight, seat: int, me: GeologistView) -> Markup:
    """The cards' names, which open to say what they do."""
    names = {card: capital(card_name(sight.params, card)) for card in me.gear}
    worn = [f"{names[card]} ({wear})" if wear else names[card] for card, wear in me.gear.items()]
    texts = [tag("p", tag("b", f"{name}. "), gear_text(sight.params, card)) for card, name in names.items()]
    return tag("details", tag("summary", " · ".join(worn)), texts, class_="gear", id=f"gear-{seat}")


def _geologist(sight: Sight, view: VesuvioView, seat: int) -> Markup:
    me = view.geologists[seat]
    chips = [tag("span", chip, class_="chip") for chip in _chips(sight, me)]
    return tag(
        "div",
        tag("header", sight.badge(seat), chips, tag("b", _worth(me))),
        tag("div", [stone(sight.params, seen) for seen in me.stones]),
        bool(me.gear) and _gear(sight, seat, me),
        class_="seat",
        aria_current="true" if seat == view.actor else None,
    )


def _details(sight: Sight, view: VesuvioView) -> Any:
    stacks = listed(f"{left} {tier}" for left, tier in zip(view.stacks, TIERS, strict=True))
    seats = [_geologist(sight, view, seat) for seat in range(len(view.geologists))]
    return [tag("div", seats, class_="seats"), tag("small", f"Stones left to dig: {stacks}.")]


def _prompt(sight: Sight, view: VesuvioView) -> str:
    pips = f" {'●' * view.ap}" if view.ap <= 8 else ""
    return {
        Phase.DRAFT: f"picks an equipment card. A turn has {counted(sight.params.action_points, 'action point')} (AP).",
        Phase.GIVE: f"was cheered by {sight.names[view.turn]}, and hands over a stone in return for AP.",
        Phase.DISCARD: "drew a stone too many, and discards one.",
        Phase.ACT: f"has {view.ap} {'gifted AP, to spend now' if view.gifted else 'AP'}{pips}",
    }[view.phase]


def draw(sight: Sight) -> Drawn:
    view: VesuvioView = sight.view
    cards = [
        sight.button(
            move,
            [tag("b", capital(card_name(sight.params, gear))), tag("small", gear_text(sight.params, gear))],
            class_="plain",
        )
        for gear in view.gear_left
        if (move := joined(Verb.DRAFT, gear)) in sight.moves
    ]
    plain = [sight.button(move, class_="plain" if split(move)[0] == Verb.END else None) for move in sight.moves]
    routes = _walks(sight.device)
    return Drawn(
        _stage(sight, view, routes),
        _status(sight, view),
        prompt=_prompt(sight, view),
        doing="is picking an equipment card" if view.phase == Phase.DRAFT else _prompt(sight, view),
        note=_route_in_words(sight, view, routes),
        buttons=tag("div", cards, class_="buttons draft") if cards else plain,
        unavailable=unavailable(sight.params, view, sight.moves) if sight.moves else {},
        details=_details(sight, view),
        scores=[me.score for me in view.geologists if me.score is not None],
        tall=True,
    )


TABLE = TableView(GAME, draw, (Path(__file__).with_suffix(".css"),), tap=tap, extra_controls=set_up_a_position)
