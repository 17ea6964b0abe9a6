"""Findings for people: the terminal, the page, the workbook, and reviews to correct."""
