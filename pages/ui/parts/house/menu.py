"""A menu of a game's words. A long one is grouped by topic, and can be searched."""

from collections.abc import Callable

import streamlit as st

from core.engine.clauses.menus import Menu
from pages.ui.widgets.owned import control

LONG_MENU = 12
_SEARCH = "Search them all"


def _topic_picker(key: str, label: str, menu: Menu, value: str) -> str:
    """Looking at another topic changes no rule. It lasts until a word is chosen."""
    looking = st.session_state.setdefault("house.topics", {})
    for_value, topic = looking.get(key, (None, ""))
    topics = [*dict.fromkeys(option.topic for option in menu.values() if option.topic), _SEARCH]
    if for_value != value or topic not in topics:
        topic = menu[value].topic or topics[0]

    def look_at(new: str) -> None:
        looking[key] = (value, new)

    control(f"{key}:topic", topic, look_at, st.selectbox, label, topics, filter_mode=None)
    return str(topic)


def word_menu(key: str, label: str, menu: Menu, value: str, choose: Callable[[str], None], narrow: bool) -> None:
    """On a phone the keyboard would cover the menu, so there a topic is picked first, and searching is a choice."""
    long = len(menu) > LONG_MENU
    with st.container(gap="xxsmall"):
        topic = _topic_picker(key, label, menu, value) if long and narrow else _SEARCH
        searched = long and topic == _SEARCH
        labels = {
            name: f"{option.topic}: {option.label}" if searched and option.topic else option.label
            for name, option in menu.items()
            if topic == _SEARCH or option.topic in ("", topic)
        }
        control(
            key if topic == _SEARCH else f"{key}:in:{topic}",
            value if value in labels else None,
            lambda chosen: None if chosen is None else choose(chosen),
            st.selectbox,
            label,
            list(labels),
            format_func=labels.get,
            filter_mode="contains" if searched else None,
            placeholder="Choose one",
            label_visibility="collapsed" if long and narrow else "visible",
        )
