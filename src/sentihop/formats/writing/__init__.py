"""Writing tables, and the rule of which files an output may replace."""
