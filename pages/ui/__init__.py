"""Shared controls, charts and tables."""
