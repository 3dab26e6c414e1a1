"""From games to answers: intervals, comparisons, sweeps and claims. Nothing here knows a particular game."""
