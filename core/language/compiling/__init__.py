"""From the functions of a page to instructions, with every value of a known kind."""
