"""The pages of a designer's own game: the shelf that lists them, the editor, and the table that any of them gets."""
