"""What people see of a page's game: the table, the log, the rulebook, the charts and the kit."""
