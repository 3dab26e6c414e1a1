"""The rules: what the author would proofread."""
