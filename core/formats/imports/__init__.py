"""Spreadsheets as people keep them: a grid with a role for each column. What is not certain is asked."""
