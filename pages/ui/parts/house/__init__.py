"""The designer's own rules and cards: their editor, and the gallery of ideas."""
