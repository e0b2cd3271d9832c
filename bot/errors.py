"""What can go wrong outside the conversation, in words for whoever runs the bot."""


class SetupError(Exception):
    """The bot can't run like this. The message is one line that names the cause."""


class Damaged(SetupError):
    """A data file can't be read. It is left as it is."""


class Newer(Damaged):
    """A data file is from a later release."""


def unwritable(where: str, error: OSError) -> SetupError:
    return SetupError(f"DATA_DIR {where} can't be written: {error.strerror}.")


def unreadable(where: str, error: Exception) -> Damaged:
    return Damaged(f"{where} is damaged ({error!r}). Restore it from a backup.")
