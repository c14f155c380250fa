"""Askwell understands health questions and shows what documents say about them."""
