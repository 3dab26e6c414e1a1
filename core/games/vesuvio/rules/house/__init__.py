"""House rules and equipment: the words that designers write them in, and what each word does."""
