"""The controls of a design, all made from its parameters' declarations."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import groupby
from typing import Any

import streamlit as st

from core import limits
from core.engine.clauses.house import HouseParams
from core.engine.contract.bots import Choice, choose_bot
from core.engine.contract.design import WRITTEN, preset_params, preset_title, presets
from core.engine.contract.game import Game
from core.engine.contract.params import Setting, shown
from core.words import listed
from pages.ui.bench.bench import Bench
from pages.ui.parts.house.editing import house, opened
from pages.ui.widgets.owned import control
from pages.ui.widgets.pieces import literal

_ROLES = {
    "reading": "A reading of rule",
    "house": "A house rule; see",
    "model": "A guess about people; see",
    "rule": "Rule",
}
CUSTOM = "your own"
MOST_SEGMENTS = 6


def _label(text: str, value: object, usual: object) -> str:
    """Plain words, because a screen reader is given a label's Markdown as it is. page.css adds the colour."""
    return text if value == usual else f"{text} (changed)"


def setting_control(bench: Bench, setting: Setting, place: str = "side") -> None:
    value, key = bench.values[setting.name], bench.key(f"{place}:{setting.name}")
    label = _label(setting.label, value, setting.default)
    explained = f"{setting.help} {_ROLES[setting.role]} {setting.rule}. Usually {shown(setting.default)}."

    def change(new: object) -> None:
        bench.change({setting.name: new})

    draw = partial(control, key, value, change, help=explained)
    if setting.parts:
        parts, usual = ([int(part) for part in str(each).split(",")] for each in (value, setting.default))

        def change_part(number: int, new: int) -> None:
            latest = str(bench.values[setting.name]).split(",")
            change(",".join([*latest[:number], str(new), *latest[number + 1 :]]))

        for n, name in enumerate(setting.parts):
            titled = _label(name, parts[n], usual[n])
            control(
                f"{key}:{n}", parts[n], partial(change_part, n), st.slider, titled, *setting.part_range, help=explained
            )
    elif setting.numeric:
        kind = type(setting.default)
        low, high, step = (kind(number or 0) for number in (setting.low, setting.high, setting.step))
        draw(st.slider, label, low, high, step=step)
    elif isinstance(setting.default, bool):
        draw(st.toggle, label)
    elif len(setting.choices) > MOST_SEGMENTS:
        draw(st.selectbox, label, setting.choices, format_func=shown, filter_mode=None)
    else:
        draw(st.segmented_control, label, setting.choices, format_func=shown, required=True)


def is_notation(setting: Setting) -> bool:
    """Nobody types such a setting: it has an editor of its own."""
    return bool(setting.form and not setting.parts)


def components_button(bench: Bench, key: str, section: str = "") -> None:
    go = partial(bench.update, tab="rules", section=section or "components")
    st.button("Open its editor", icon=":material/edit:", size="small", key=f"components:{key}", on_click=go)


def _group_controls(bench: Bench, settings: list[Setting], editors: bool) -> None:
    """Each control is shown once, so those that the open tab has leave the sidebar."""
    tab, narrow = bench.scene.tab, bench.browser.narrow
    editing = editors and tab == "rules" and bench.scene.section not in ("", "rules")
    by_the_charts = [setting for setting in settings if setting.key and narrow and tab == "simulate"]
    components = [setting for setting in settings if is_notation(setting) or (setting.component and editing)]
    ideas = bench.game.ideas if tab == "rules" and not editing and settings else ()
    changed = next((idea.changes(house(bench)) for idea in ideas if idea.id == opened(bench)), {})
    in_the_idea = [setting for setting in settings if setting.name in changed and not is_notation(setting)]
    for setting in settings:
        if setting not in (*by_the_charts, *components, *in_the_idea):
            setting_control(bench, setting)
    if in_the_idea:
        st.caption(f"Open on the Rules tab: {listed(setting.label for setting in in_the_idea)}.")
    if by_the_charts:
        st.caption(f"Above the charts: {listed(setting.label for setting in by_the_charts)}.")
    if components and editing:
        st.caption(f"On the Rules tab: {listed(setting.label for setting in components)}.")
    elif components and editors:
        components_button(bench, components[0].name, components[0].group.lower())


def key_sliders(bench: Bench) -> None:
    """Beside the charts, where the sidebar would cover them."""
    if bench.browser.narrow and bench.scene.tab == "simulate":
        with st.container(key="key-sliders"):
            for setting in bench.game.params.settings().values():
                if setting.key:
                    setting_control(bench, setting, "key")


def bot_control(game: Game, label: str, key: str, current: str, apply: Callable[[str], None]) -> None:
    """A bot, with its description and options."""
    choice, names = choose_bot(game.bots, current), [bot.name for bot in game.bots]

    def change_bot(name: str) -> None:
        apply(choose_bot(game.bots, name).spelled())

    def change_option(number: int, value: int) -> None:
        apply(Choice(choice.bot, (*choice.values[:number], value, *choice.values[number + 1 :])).spelled())

    control(key, choice.bot.name, change_bot, st.selectbox, label, names, filter_mode=None)
    st.caption(choice.bot.description)
    for number, option in enumerate(choice.bot.options):
        high = max(option.low, limits.SEARCH_BUDGET.most) if choice.bot.searches else option.high
        named, change = f"{key}:{choice.bot.name}:{option.name}", partial(change_option, number)
        control(named, choice.values[number], change, st.number_input, option.label, option.low, high)


def _bot_controls(bench: Bench) -> None:
    bots = bench.design.bots

    def change_seat(seat: int, bot: str) -> None:
        bench.seat([*bench.design.bots[:seat], bot, *bench.design.bots[seat + 1 :]])

    def change_alike(alike: bool) -> None:
        bench.choose("bots.apart", not alike)
        if alike:
            bench.seat(bots[:1])

    def change_automatic(automatic: bool) -> None:
        bench.seat([] if automatic else bots)

    explained = "Learners where the design has rules of your own, and otherwise bots that need no practice."
    automatic = not bench.design.chosen
    control(bench.key("automatic"), automatic, change_automatic, st.toggle, "Choose bots for me", help=explained)
    if automatic:
        st.caption(literal(f"{bots[0].capitalize()} in every seat. {bench.design.choices[0].bot.description}"))
        return
    alike = len(set(bots)) == 1 and not bench.scene.choices.get("bots.apart")
    control(bench.key("alike"), alike, change_alike, st.toggle, "The same bot in every seat")
    if alike:
        bot_control(bench.game, "Bot", bench.key("bot"), bots[0], lambda bot: bench.seat([bot]))
    else:
        for seat, bot in enumerate(bots):
            bot_control(bench.game, f"Seat {seat + 1}", bench.key(f"bot{seat}"), bot, partial(change_seat, seat))


def _preset_control(bench: Bench) -> None:
    known = presets(bench.game)
    current = next((name for name in known if preset_params(bench.game, name).values == bench.values), CUSTOM)

    def choose(name: str) -> None:
        if name != CUSTOM:
            bench.adopt(bench.design.with_preset(name))

    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        options = [*known, CUSTOM] if current == CUSTOM else list(known)
        control(
            bench.key("preset"),
            current,
            choose,
            st.selectbox,
            "Preset",
            options,
            format_func=preset_title,
            filter_mode=None,
        )
        st.button(
            "Reset", on_click=choose, args=(WRITTEN,), disabled=current == WRITTEN, help="Back to the written rules."
        )
    # Always there: if it came and went, the controls below would jump, and could be rebuilt without the focus.
    st.caption(
        known[current].description if current in known else "Your own design. Reset goes back to the written rules."
    )


def _own_rules(bench: Bench) -> None:
    """Rules and cards have no sliders, so the sidebar counts them."""
    own = len(house(bench).own_entries)
    label = f"Your own rules: {own}" if own else "Try a rule of your own"
    go = partial(bench.update, tab="rules", section="")
    st.button(label, icon=":material/lightbulb:", size="small", key="own-rules", on_click=go)


def _run_controls(bench: Bench) -> None:
    def change_games(games: int) -> None:
        bench.update(games=games)
        bench.choose("games.typed", True)

    _bot_controls(bench)
    games = partial(control, bench.key("games"), bench.scene.games, change_games, st.number_input)
    games("Games", 1, limits.GAMES.most, step=1000, help="More games, narrower intervals.")
    seed = partial(control, bench.key("seed"), bench.scene.seed, lambda seed: bench.update(seed=seed), st.number_input)
    seed("Seed", 0, limits.MAX_SEED, help="Names the deals. The same seed, the same games.")


def _group(bench: Bench, title: str, number: int) -> Any:
    """A folded group holds no controls, since each control on the page slows every slider and every step."""
    return st.expander(title, key=f"group-{bench.game.name}-{number}", expanded=not number, on_change="rerun")


def _count_changes(bench: Bench, groups: Iterable[list[Setting]]) -> None:
    """Shown through a style, because a new title would rebuild a group under the user's hand."""
    values = bench.values
    counts = [sum(values[setting.name] != setting.default for setting in group) for group in groups]
    styles = [
        f'.st-key-group-{bench.game.name}-{number} {{ --changed: "{count} changed" }}'
        for number, count in enumerate(counts)
        if count
    ]
    st.html(f"<style>{' '.join(styles)}</style>")


def sidebar(bench: Bench, editors: bool) -> None:
    """`editors` says whether the game has editors of its own, under Rules."""
    with st.sidebar:
        _preset_control(bench)
        if isinstance(bench.design.params, HouseParams):
            _own_rules(bench)
        with st.container():
            if bench.problem and bench.browser.narrow:  # where the sidebar covers the page, which says it too
                st.error(literal(bench.problem))
        settings = bench.game.params.settings().values()
        groups = {title: list(members) for title, members in groupby(settings, lambda setting: setting.group)}
        for number, (title, members) in enumerate(groups.items()):
            with (group := _group(bench, title, number)):
                _group_controls(bench, members if group.open else [], editors)
        with (group := _group(bench, "Who plays, and how often", len(groups))):
            if group.open:
                _run_controls(bench)
    _count_changes(bench, groups.values())
