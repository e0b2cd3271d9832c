"""Logging that no token gets through, tracebacks included."""

import logging
import sys
from collections.abc import Sequence


class Redacting(logging.Formatter):
    def __init__(self, secrets: Sequence[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S")
        self.secrets = secrets

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in self.secrets:
            text = text.replace(secret, "<token>")
        return text


def start(secrets: Sequence[str]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(secrets))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    logging.getLogger("bot").setLevel(logging.INFO)
    for sdk in ("slack_bolt", "slack_sdk", "telegram"):  # these would quote people's messages
        logger = logging.getLogger(sdk)
        logger.propagate = False  # a level would not do: Bolt sets its own on each child logger
        logger.addHandler(logging.NullHandler())
    sys.excepthook = lambda *error: logging.critical("Stopped by an error", exc_info=error)
