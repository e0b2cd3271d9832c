"""What Slack's errors mean."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
from slack_sdk.errors import SlackApiError, SlackClientError

from bot.adapters.network import NOT_CONNECTED
from bot.runtime.ports import Gone, SendError, Unsent, Unsure

ABSENT = {"not_in_channel", "channel_not_found"}
NONSENSE = "the answer is not Slack's"
_GONE = {*ABSENT, "is_archived"}
_UNSURE = {"internal_error", "fatal_error", "request_timeout"}
_TEMPORARY = {
    "org_login_required",
    "rate_limited",
    "ratelimited",
    "service_unavailable",
    "team_added_to_org",
}
_FORBIDDEN = ("restricted_action", "ekm_access_denied", "posting_to_general_channel_denied")


class Forbidden(SendError):
    """The workspace's settings keep the bot from posting there."""


@contextmanager
def meaning() -> Iterator[None]:
    """Turn the SDK's errors into those that the outbox acts on."""
    try:
        yield
    except SlackApiError as error:
        raise _refusal(error) from None
    except NOT_CONNECTED as error:
        raise Unsent(type(error).__name__) from None
    except SlackClientError as error:  # the bytes of an upload were not taken
        raise Unsent(type(error).__name__) from None
    except (aiohttp.ClientError, TimeoutError) as error:
        raise Unsure(type(error).__name__) from None
    except (AttributeError, LookupError, TypeError, ValueError) as error:  # of the wrong shape
        raise Unsure(f"{NONSENSE}: {type(error).__name__}") from None


def _refusal(error: SlackApiError) -> SendError:
    response = error.response
    status = getattr(response, "status_code", None) or response.status
    data = getattr(response, "data", None)
    code = str(data.get("error") or "") if isinstance(data, dict) else ""
    reason = code or f"HTTP {status}"
    if status == 429:
        wait = response.headers.get("Retry-After", "")
        return Unsent("rate limit", int(wait) if wait.isdecimal() else 1)
    if code in _UNSURE or status == 504:
        return Unsure(reason)
    if code in _TEMPORARY or status >= 500:
        return Unsent(reason)
    if code in _GONE:
        return Gone(code)
    if code.startswith(_FORBIDDEN):
        return Forbidden(code)
    if status == 200 and not code:
        return Unsure(NONSENSE)
    return SendError(reason)
