"""A store in an S3 bucket. Conditional writes stand in for a lock, so deploys may overlap."""

import errno
import logging
import os
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from threading import Lock
from typing import Any

from obstore.store import S3Store

from bot.errors import SetupError, unwritable
from bot.storage.bucket_errors import (
    OBSTORE_ERRORS,
    TIMEOUT,
    WRITE_ATTEMPTS,
    Failure,
    GaveUp,
    cause_in,
    with_retries,
)
from bot.storage.store import ABSENT, Doubtful, Stale, Stored

log = logging.getLogger(__name__)


READS_AT_ONCE = 16
PROBE = "probe"
WRONG_ETAG = f'"{32 * "0"}"'


class Bucket:
    remote = True

    def __init__(self, url: str, options: Mapping[str, Any]) -> None:
        """`options` are obstore's. They hold the keys, so that it never goes looking for any."""
        self.url = url.rstrip("/")
        self.keeps_versions = False
        _unset_blank_aws_variables()
        with self._speaking_of(""):
            self._s3 = _client(self.url, options, retries=3)
            # obstore's own retries would hide an earlier attempt that landed.
            self._writer = _client(self.url, options, retries=0)
        self._readers = ThreadPoolExecutor(READS_AT_ONCE, "reads")
        self._probing, self._probed = Lock(), False
        self._unquoted_etags = False

    def read(self, name: str) -> Stored:
        with self._speaking_of(name):
            found = self._s3.get(name)
            version = found.meta["e_tag"] or ABSENT
            return Stored(bytes(found.bytes()), version)

    def read_all(self, names: Sequence[str]) -> Iterator[Stored]:
        return self._readers.map(self.read, names)

    def version(self, name: str) -> str:
        with suppress(FileNotFoundError), self._speaking_of(name):
            return self._s3.head(name)["e_tag"] or ABSENT
        return ABSENT

    def write(self, name: str, data: bytes, over: str) -> str:
        self._probe_once()
        try:
            return self._put(name, data, over)
        except GaveUp as failed:
            return self._settle(name, data, over, failed.attempts)

    def list(self, folder: str) -> list[str]:
        with self._speaking_of(folder):
            found = self._s3.list_with_delimiter(folder)
        paths = [*found["common_prefixes"], *(file["path"] for file in found["objects"])]
        return sorted({path.rpartition("/")[2] for path in paths if path != folder})

    def delete(self, name: str) -> None:
        try:
            with_retries(lambda: self._writer.delete(name))
        except GaveUp as failed:
            with suppress(FileNotFoundError), self._speaking_of(name):
                raise failed.attempts[-1].error from None

    def where(self, name: str = "") -> str:
        return f"{self.url}/{name}".rstrip("/")

    def check(self) -> None:
        try:
            self._probe_once()
        except OSError as error:
            raise unwritable(self.url, error) from None
        if self.keeps_versions:
            log.warning(
                "DATA_DIR %s has versioning on, so `forget me` can't erase the old versions of "
                "its files. Turn versioning off, and delete the old versions.",
                self.url,
            )

    @contextmanager
    def owned(self) -> Iterator[None]:
        self.check()
        yield

    def _put(self, name: str, data: bytes, over: str) -> str:
        etag = over.strip('"') if self._unquoted_etags else over

        def attempt() -> str:
            done = self._writer.put(name, data, mode={"e_tag": etag} if over else "create")
            return done["e_tag"] or self.version(name)

        return with_retries(attempt)

    def _settle(self, name: str, data: bytes, over: str, attempts: Sequence[Failure]) -> str:
        """The version of a failed write that landed after all. Otherwise, raise what is known."""
        last, where = attempts[-1], self.where(name)
        refused = all(attempt.refused for attempt in attempts)
        if refused and not last.conflict:
            raise OSError(errno.EIO, last.cause, where)
        found = self._read_back(name)
        if found and found.version and found.data == data:  # a retry conflicts with its own write
            return found.version
        if refused:
            raise Stale(where)
        if found and found.version == over and all(attempt.finished for attempt in attempts):
            raise OSError(errno.EIO, last.cause, where)
        unanswered = next(attempt for attempt in attempts if not attempt.refused)
        raise Doubtful(errno.EIO, unanswered.cause, where)

    def _read_back(self, name: str) -> Stored | None:
        try:
            return self.read(name)
        except FileNotFoundError:
            return Stored(b"", ABSENT)
        except OSError:
            return None

    def _probe_once(self) -> None:
        """Find out how the server treats conditions and versions, before anything is written."""
        with self._probing:
            if self._probed:
                return
            if not (self._guards_creation() and self._find_etag_form()):
                raise SetupError(
                    f"DATA_DIR {self.url} has no conditional writes (If-Match and If-None-Match), "
                    "so a deploy could overwrite ratings. Use a store that has them."
                )
            # Only a read tells: R2 keeps no versions, yet answers each write with a version id.
            with self._speaking_of(PROBE):
                self.keeps_versions = self._s3.head(PROBE)["version"] not in (None, "", "null")
            self._probed = True

    def _guards_creation(self) -> bool:
        """The probe file exists after one creation, so a second must fail."""
        return not (self._accepts(ABSENT) and self._accepts(ABSENT))

    def _find_etag_form(self) -> bool:
        """Some servers ignore If-Match, and some refuse the right ETag if it is in quotes."""
        for unquoted in (False, True):
            self._unquoted_etags = unquoted
            if self._accepts(WRONG_ETAG):
                return False
            if self._accepts_right_etag():
                return True
        return False

    def _accepts_right_etag(self) -> bool:
        version = self.version(PROBE)
        for _ in range(WRITE_ATTEMPTS):
            if version and self._accepts(version):
                return True
            tried, version = version, self.version(PROBE)
            if version == tried:  # so it lost no race with another process's probe
                break
        return False

    def _accepts(self, over: str) -> bool:
        try:
            self._put(PROBE, b"noonshot", over)
        except GaveUp as failed:
            last = failed.attempts[-1]
            if last.conflict or last.unsupported:
                return False
            raise OSError(errno.EIO, last.cause, self.where(PROBE)) from None
        return True

    @contextmanager
    def _speaking_of(self, name: str) -> Iterator[None]:
        """obstore's errors run to many lines; ours are an OSError with the cause."""
        try:
            yield
        except OBSTORE_ERRORS as error:
            missing = isinstance(error, FileNotFoundError) and "NoSuchBucket" not in str(error)
            number = errno.ENOENT if missing else errno.EIO
            raise OSError(number, cause_in(str(error)), self.where(name)) from None


def _unset_blank_aws_variables() -> None:
    """obstore reads every AWS_ variable itself, and takes a blank for a value."""
    for name, value in list(os.environ.items()):
        if name.startswith("AWS_") and not value.strip().strip("'\"“”"):
            os.environ.pop(name, None)


def _client(url: str, options: Mapping[str, Any], *, retries: int) -> S3Store:
    bucket, _, prefix = url.removeprefix("s3://").partition("/")
    plain = options.get("endpoint", "").startswith("http://")
    return S3Store(
        bucket,
        prefix=prefix or None,
        client_options={"allow_http": plain, "timeout": TIMEOUT},
        retry_config={"max_retries": retries, "retry_timeout": TIMEOUT},
        **options,
    )
