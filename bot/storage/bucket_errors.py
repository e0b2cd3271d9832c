"""What a failed request to a bucket proves, and when it is worth repeating."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

import tenacity
from obstore import exceptions as errors

T = TypeVar("T")

TIMEOUT = timedelta(seconds=10)
WRITE_ATTEMPTS = 5
THROTTLED_WAIT = 1.0  # seconds; Cloudflare R2 allows one write a second to a key
OBSTORE_ERRORS = (errors.BaseError, OSError, ValueError)


@dataclass(frozen=True)
class Failure:
    """One failed request, and what obstore's report of it proves."""

    error: BaseException

    @property
    def cause(self) -> str:
        return cause_in(str(self.error))

    @property
    def status(self) -> int:
        """0 if no answer came."""
        if found := re.search(r"status code: (\d+)", str(self.error)):
            return int(found[1])
        return 301 if "without LOCATION" in str(self.error) else 0

    @property
    def conflict(self) -> bool:
        return isinstance(self.error, errors.AlreadyExistsError | errors.PreconditionError)

    @property
    def unsupported(self) -> bool:
        return self.status == 501 or "NotImplemented" in str(self.error)

    @property
    def refused(self) -> bool:
        """It surely changed nothing."""
        unsent = re.search(r"\bkind: Connect\b", str(self.error)) is not None
        return unsent or self.conflict or self.unsupported or 300 <= self.status < 500

    @property
    def finished(self) -> bool:
        """It can't land later, as it can after silence or a gateway's error."""
        return self.refused or self.status in (500, 503)

    @property
    def transient(self) -> bool:
        if self.conflict or self.unsupported:
            return False
        return self.status in (0, 408, 429) or self.status >= 500


class GaveUp(Exception):
    def __init__(self, attempts: Sequence[Failure]) -> None:
        self.attempts = attempts


def with_retries(request: Callable[[], T]) -> T:
    """Raises `GaveUp` with every attempt, since any of them may have landed."""
    attempts: list[Failure] = []
    backoff = tenacity.wait_exponential(multiplier=0.05)

    @tenacity.retry(
        retry=tenacity.retry_if_exception(
            lambda error: isinstance(error, GaveUp) and attempts[-1].transient
        ),
        wait=lambda state: THROTTLED_WAIT if attempts[-1].status == 429 else backoff(state),
        stop=tenacity.stop_after_attempt(WRITE_ATTEMPTS) | tenacity.stop_after_delay(TIMEOUT),
        reraise=True,
    )
    def attempt() -> T:
        try:
            return request()
        except OBSTORE_ERRORS as error:
            attempts.append(Failure(error))
            raise GaveUp(attempts) from None

    return attempt()


def cause_in(report: str) -> str:
    if code := re.search(r"<Code>(\w+)</Code>", report):
        return f"the server says {code[1]}"
    if status := re.search(r"status code: (\d+)", report):
        return f"the server answers {status[1]}"
    if "without LOCATION" in report:
        return "the bucket is in another region than AWS_REGION"
    if "error sending request" in report:
        return "the server can't be reached"
    return report.partition("\n")[0][:200]
