"""A visitor's work, and where it is kept."""
