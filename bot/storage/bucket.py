"""A store in an S3 bucket. Conditional writes stand in for a lock, so deploys may overlap."""

import errno
import re
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from obstore import exceptions as errors
from obstore.store import S3Store

from bot.errors import SetupError
from bot.storage.store import ABSENT, Stale, Stored

READS_AT_ONCE = 16
PROBE = "probe"


class Bucket:
    remote = True

    def __init__(self, url: str, options: Mapping[str, Any]) -> None:
        """`options` are obstore's. They hold the keys, so that it never goes looking for any."""
        self.url = url.rstrip("/")
        bucket, _, prefix = self.url.removeprefix("s3://").partition("/")
        plain = options.get("endpoint", "").startswith("http://")
        with self._speaking_of(""):
            self._s3 = S3Store(
                bucket,
                prefix=prefix or None,
                client_options={"allow_http": plain, "timeout": timedelta(seconds=10)},
                retry_config={"max_retries": 3, "retry_timeout": timedelta(seconds=10)},
                **options,
            )
        self._readers = ThreadPoolExecutor(READS_AT_ONCE, "reads")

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
        try:
            return self._put(name, data, over)
        except (Stale, OSError):
            # The write may have landed and its answer been lost. A retry then conflicts with it.
            with suppress(FileNotFoundError):
                if (found := self.read(name)).data == data:
                    return found.version
            raise

    def list(self, folder: str) -> list[str]:
        with self._speaking_of(folder):
            found = self._s3.list_with_delimiter(folder)
        paths = [*found["common_prefixes"], *(file["path"] for file in found["objects"])]
        return sorted({path.rpartition("/")[2] for path in paths if path != folder})

    def delete(self, name: str) -> None:
        with suppress(FileNotFoundError), self._speaking_of(name):
            self._s3.delete(name)

    def where(self, name: str = "") -> str:
        return f"{self.url}/{name}".rstrip("/")

    def check(self) -> None:
        """Some servers take the conditions and ignore them, so try writes that must fail."""
        try:
            with self._speaking_of(PROBE):
                self._s3.put(PROBE, b"noonshot")
            safe = all(self._readers.map(self._refuses, [ABSENT, f'"{32 * "0"}"']))
        except OSError as error:
            raise SetupError(f"DATA_DIR {self.url} can't be written: {error.strerror}.") from None
        if not safe:
            raise SetupError(
                f"DATA_DIR {self.url} has no conditional writes (If-Match and If-None-Match), "
                "so a deploy could overwrite ratings. Use a store that has them."
            )

    @contextmanager
    def owned(self) -> Iterator[None]:
        self.check()
        yield

    def _refuses(self, over: str) -> bool:
        try:
            self._put(PROBE, b"noonshot", over)
        except Stale:
            return True
        except OSError as error:
            if "NotImplemented" not in str(error):
                raise
        return False

    def _put(self, name: str, data: bytes, over: str) -> str:
        with self._speaking_of(name):
            try:
                done = self._s3.put(name, data, mode={"e_tag": over} if over else "create")
            except (errors.AlreadyExistsError, errors.PreconditionError):
                raise Stale(self.where(name)) from None
        return done["e_tag"] or self.version(name)

    @contextmanager
    def _speaking_of(self, name: str) -> Iterator[None]:
        """obstore's errors run to many lines; ours are an OSError with the cause."""
        try:
            yield
        except (errors.BaseError, OSError, ValueError) as error:
            missing = isinstance(error, FileNotFoundError) and "NoSuchBucket" not in str(error)
            number = errno.ENOENT if missing else errno.EIO
            raise OSError(number, _cause(str(error)), self.where(name)) from None


def _cause(report: str) -> str:
    if code := re.search(r"<Code>(\w+)</Code>", report):
        return f"the server says {code[1]}"
    if status := re.search(r"status code: (\d+)", report):
        return f"the server answers {status[1]}"
    if "without LOCATION" in report:
        return "the bucket is in another region than AWS_REGION"
    if "error sending request" in report:
        return "the server can't be reached"
    return report.partition("\n")[0][:200]
