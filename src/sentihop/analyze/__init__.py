"""From raw reviews to ranked aspects, as a summary, rows and a page."""
