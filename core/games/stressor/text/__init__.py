"""The game in words: rulebook, narration and lesson."""
