"""The services that Askwell calls, and only when it is asked to."""
