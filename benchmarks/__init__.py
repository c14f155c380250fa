"""Speed beside other tools. Run one as `python -m benchmarks.NAME DATA`."""
