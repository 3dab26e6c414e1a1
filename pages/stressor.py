"""Stressor's page."""

from pages.ui.router import through_router

with through_router():
    from pages.ui.game_page import game_page
    from pages.ui.games.stressor import TABLE
    from pages.ui.games.stressor_components import components_tab

    game_page(TABLE, components=components_tab)
