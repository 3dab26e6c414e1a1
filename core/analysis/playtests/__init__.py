"""Games that people really played, set beside simulated ones."""
