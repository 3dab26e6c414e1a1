"""A designer's own game: one page of rules, checked and compiled into a `Game`. Python never runs the page."""
