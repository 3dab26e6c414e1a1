"""Share one machine among many visitors: its cores, its memory, and its places for long work."""
