"""What an editor offers: names to complete, snippets, and card lists from spreadsheets."""
