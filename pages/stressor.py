"""Stressor's page."""

from pages.ui.shell.router import through_router

with through_router():
    from pages.ui.games.stressor import TABLE
    from pages.ui.games.stressor_components import COMPONENTS
    from pages.ui.shell.game_page import game_page

    game_page(TABLE, COMPONENTS)
