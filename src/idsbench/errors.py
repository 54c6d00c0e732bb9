"""The error that commands show as one message, without a traceback."""


class UserError(ValueError):
    """Something that the user can put right. The message names the cause and the remedy."""
