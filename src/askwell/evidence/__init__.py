"""A question and a sentence to relevance and stance."""
