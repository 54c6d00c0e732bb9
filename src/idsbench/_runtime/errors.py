"""The error that commands show as one message, without a traceback, and its wording."""

from collections.abc import Sequence


class UserError(ValueError):
    """Something that the user can put right. The message names the cause and the remedy."""


def with_null_hint(message: str) -> str:
    return f"{message} In a config, None is written null." if "'None'" in message else message


def listed(names: Sequence[str], most: int = 10) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(name[:80] for name in names[:most]) + more
