"""Run many games at once, and add them up."""
