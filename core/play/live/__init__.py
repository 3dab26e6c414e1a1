"""Live tables: one match on many devices. The server keeps its secrets, and keeps it through a restart."""
