"""A lesson is a whole game of the design that is taught, with stops where a rule first matters.

`deals.py` chooses the game. `steps.py` works out the stops from its record alone, so nothing else is stored.
"""
