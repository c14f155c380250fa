"""`python -m askwell` is the `askwell` command."""

from askwell.cli.app import main

if __name__ == "__main__":
    main()
