"""The longest text that is read as one question or one sentence."""

from askwell.errors import AskwellError

MOST_CHARACTERS = 100_000


def check_text(text: object, what: str, limit: int = MOST_CHARACTERS) -> str:
    if not isinstance(text, str):
        raise AskwellError(f"The {what} is {type(text).__name__}, not text. Give a string.")
    if len(text) > limit:
        raise AskwellError(
            f"The {what} has {len(text):,} characters, and the limit is {limit:,}. Shorten it."
        )
    return text
