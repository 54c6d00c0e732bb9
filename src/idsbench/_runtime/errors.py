"""The error that commands show as one message, without a traceback."""


class UserError(ValueError):
    """Something that the user can put right. The message names the cause and the remedy."""


def with_null_hint(message: str) -> str:
    return f"{message} In a config, None is written null." if "'None'" in message else message
