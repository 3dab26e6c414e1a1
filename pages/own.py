"""The page of each of a designer's own games."""

from pages.ui.shell.router import through_router

with through_router() as name:
    from pages.ui.shell.own_page import own_page

    own_page(name)
