"""Normalising, languages, words and sentences."""
