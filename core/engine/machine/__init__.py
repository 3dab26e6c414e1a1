"""What numba needs: compiling, its cache, records and sets of cards."""
