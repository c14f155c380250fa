"""What a log of questions asks, as figures and as one page."""
