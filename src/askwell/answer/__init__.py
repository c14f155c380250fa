"""Question, intent, search, judge and tally, joined."""
