"""One file a job. Each route checks its input, picks a lane and calls the library."""
