"""Rules that designers write: sentences made from a game's vocabulary, which its compiled rules read as a table."""
