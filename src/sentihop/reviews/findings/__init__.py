"""From raw reviews to themes and findings, as a summary, a workbook and a page."""
