"""The one error that is shown to people without a traceback."""


class SentihopError(Exception):
    """A fault that the user can mend. The message names the file, the place and the remedy."""
