"""An S3 server on loopback, behind a relay that counts requests, delays them and can misbehave."""

import http.client
import logging
import threading
import time
from collections import Counter
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from uuid import uuid4

from bot import app, config

BUCKET = "lunch"
VERSIONING = "<VersioningConfiguration><Status>Enabled</Status></VersioningConfiguration>"


@contextmanager
def moto():
    """Its port."""
    from moto.server import ThreadedMotoServer

    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    try:
        port = server.get_host_and_port()[1]
        ask(port, "PUT", f"/{BUCKET}")
        yield port
    finally:
        server.stop()


def ask(port, method, path, body=b"", headers=None):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
    try:
        connection.request(method, path, body, headers or {})
        answer = connection.getresponse()
        return answer.status, answer.getheaders(), answer.read()
    finally:
        connection.close()


class Relay(ThreadingHTTPServer):
    """Each has a prefix of its own in the bucket."""

    request_queue_size = 128

    def __init__(self, upstream, *, atomic=True):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.upstream, self.url = upstream, f"s3://{BUCKET}/{uuid4().hex}"
        self.requests, self.delay = Counter(), 0
        self.ignored = ()  # headers
        self.down = False
        self.unavailable = False  # 503 to everything
        self.keep_alive = True
        self.lose_answers = 0  # to the next writes, which do land
        self.after_write = lambda: None  # runs once a write has landed, before it is answered
        self.write_status = None  # the answer to every write, none of which lands
        self.etags = "any"  # which If-Match can succeed: "any", "unquoted" (Ceph) or "none"
        self.write_gap = 0  # seconds between writes to a key, or else 429; Cloudflare R2 has 1
        self.throttled = 0  # how many writes got that 429
        self.false_version_ids = False  # R2 gives each write one, and keeps no versions
        self._written = {}  # when, by key
        # moto checks a condition and then writes, with no lock between the two.
        self.writing = threading.Semaphore(1 if atomic else 1_000)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A killed client hangs up."""

    @property
    def settings(self):
        return {
            "DATA_DIR": self.url,
            "AWS_ENDPOINT_URL": f"http://127.0.0.1:{self.server_port}",
            "AWS_ACCESS_KEY_ID": "stand-in",
            "AWS_SECRET_ACCESS_KEY": "stand-in-secret",
            "AWS_REGION": "us-east-1",
        }

    def store(self, nowhere):
        return app.store(config.load(self.settings, nowhere / "no .env"))

    def fail_after_next_write(self):
        """That write lands. It and all that follows get 503, until `recover`."""
        self.after_write = lambda: setattr(self, "unavailable", True)

    def recover(self):
        self.after_write, self.unavailable = lambda: None, False

    def use_versioned_bucket(self):
        """Call it before `settings` or `store`."""
        bucket = uuid4().hex
        assert ask(self.upstream, "PUT", f"/{bucket}")[0] == 200
        assert ask(self.upstream, "PUT", f"/{bucket}?versioning", VERSIONING)[0] == 200
        self.url = f"s3://{bucket}/data"

    def answer(self, method, path, body, headers):
        if self.down:
            return _error(403, "AccessDenied")
        if self.unavailable:
            return _error(503, "ServiceUnavailable")
        if "//s3/aws4_request" in headers.get("authorization", ""):  # signed with no region
            return _error(400, "AuthorizationHeaderMalformed")
        if method != "PUT":
            return ask(self.upstream, method, path, body, headers)
        with self.writing:
            answer = self._refusal(path, headers) or self._write(path, body, headers)
        if answer[0] == 200:
            lost, self.lose_answers = self.lose_answers, max(self.lose_answers - 1, 0)
            self.after_write()
            if lost or self.unavailable:
                return 503, [], b""
        return answer

    def _refusal(self, path, headers):
        if self.write_status:
            return self.write_status, [], b""
        if path in self._written and time.monotonic() - self._written[path] < self.write_gap:
            self.throttled += 1
            return _error(429, "TooManyRequests")
        etag = headers.get("if-match")
        if etag and (self.etags == "none" or (self.etags == "unquoted" and '"' in etag)):
            return _error(412, "PreconditionFailed")
        return None

    def _write(self, path, body, headers):
        status, headers, body = ask(self.upstream, "PUT", path, body, headers)
        if status == 200:
            self._written[path] = time.monotonic()
            if self.false_version_ids:
                headers.append(("x-amz-version-id", uuid4().hex))
        return status, headers, body


def _error(status, code):
    return status, [], f"<Error><Code>{code}</Code></Error>".encode()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def relay(self):
        server = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        server.requests[self.command] += 1
        time.sleep(server.delay)
        sent = {k.lower(): v for k, v in self.headers.items() if k.lower() not in server.ignored}
        status, headers, body = server.answer(self.command, self.path, body, sent)
        headers = {name.lower(): value for name, value in headers}
        if self.command != "HEAD" or "content-length" not in headers:
            headers["content-length"] = len(body)
        self.send_response_only(status)
        for name in headers.keys() - {"transfer-encoding", "connection"}:
            self.send_header(name, headers[name])
        if not server.keep_alive:
            self.send_header("connection", "close")
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    do_GET = do_PUT = do_HEAD = do_DELETE = do_POST = relay
