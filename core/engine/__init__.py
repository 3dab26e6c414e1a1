"""What every game shares: the contract, random streams, one match, and batches of many."""
