"""A question to its graph of concepts and transitions."""
