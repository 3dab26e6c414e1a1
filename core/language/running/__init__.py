"""The one interpreter that plays every page. It is compiled once, so an edit compiles no machine code."""
