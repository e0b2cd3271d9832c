"""The SDKs' own log lines can quote people's messages, so none is printed."""

import subprocess
import sys

SCRIPT = """
import logging
from slack_bolt.async_app import AsyncApp
from slack_bolt.logger import get_bolt_logger
from bot import logs

logs.start([])
get_bolt_logger(AsyncApp).error("I can't eat shrimp")
logging.getLogger("telegram.ext").error("I can't eat shrimp")
logging.getLogger("bot.runtime").info("Started")
"""


def test_only_the_bots_own_lines_are_logged():
    run = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True, check=True)
    assert "Started" in run.stderr
    assert "shrimp" not in run.stderr
