"""Worrywart's page."""

from pages.ui.router import through_router

with through_router():
    from pages.ui.game_page import game_page
    from pages.ui.games.worrywart import TABLE

    game_page(TABLE)
