"""A collection of documents, and search over it."""
