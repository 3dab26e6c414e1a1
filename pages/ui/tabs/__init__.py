"""The tabs beside Play."""
