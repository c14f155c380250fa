"""Models over whole files and folders: streamed, on all cores or on Ray."""
