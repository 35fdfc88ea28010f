"""The way of a submission: repair, run, judge, record."""
