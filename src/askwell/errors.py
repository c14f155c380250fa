"""The error that Askwell raises for a caller's mistake."""

from importlib.util import find_spec


class AskwellError(Exception):
    """Bad input or set-up. The message names the value, the limit and the remedy."""


def require_extra(extra: str, *modules: str) -> None:
    """Refuse, with the install command, unless the modules of an optional extra are present."""
    missing = [module for module in modules if find_spec(module) is None]
    if missing:
        raise AskwellError(
            f"This needs {', '.join(missing)}, from the '{extra}' extra. "
            f'In a clone of Askwell, run: pip install ".[{extra}]"'
        )
