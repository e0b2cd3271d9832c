"""The one way of trying again: soon at first, but never before a platform says that we may."""

from collections.abc import Callable

from tenacity import AsyncRetrying, RetryCallState, retry_if_exception_type, wait_exponential
from tenacity.stop import stop_after_attempt, stop_never

FIRST_WAIT = 0.25  # seconds


def retrying(
    *errors: type[BaseException],
    longest: float = 10,
    attempts: int | None = None,
    report: Callable[[BaseException], None] = lambda error: None,
) -> AsyncRetrying:
    """Call the result with a coroutine function and its arguments."""
    backoff = wait_exponential(multiplier=FIRST_WAIT, max=longest)

    def wait(state: RetryCallState) -> float:
        error = state.outcome.exception() if state.outcome else None
        assert error is not None
        report(error)
        return getattr(error, "wait", 0) or backoff(state)

    return AsyncRetrying(
        retry=retry_if_exception_type(errors),
        wait=wait,
        stop=stop_after_attempt(attempts) if attempts else stop_never,
        reraise=True,
    )
