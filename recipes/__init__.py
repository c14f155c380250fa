"""How the shipped models are built. See README.md in this folder."""
