"""Spreadsheets as people really keep them, read with an account of what was used and what was not."""
