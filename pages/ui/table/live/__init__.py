"""Live tables in the browser: the guests' own light page, the host's part of Play, and the socket that joins them."""
