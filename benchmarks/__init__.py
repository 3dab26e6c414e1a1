"""Speed and memory, as ratios within one run. Start it with `make bench`."""
