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
        self.lose_answers = 0  # to the next writes, which do land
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


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def relay(self):
        server = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        server.requests[self.command] += 1
        time.sleep(server.delay)
        headers = {k: v for k, v in self.headers.items() if k.lower() not in server.ignored}
        request = server.upstream, self.command, self.path, body, headers
        if server.down:
            status, headers, body = 403, [], b"<Error><Code>AccessDenied</Code></Error>"
        elif self.command == "PUT":
            with server.writing:
                status, headers, body = ask(*request)
            if server.lose_answers:
                server.lose_answers -= 1
                status, headers, body = 503, [], b""
        else:
            status, headers, body = ask(*request)
        headers = {name.lower(): value for name, value in headers}
        if self.command != "HEAD" or server.down:
            headers["content-length"] = len(body)
        self.send_response_only(status)
        for name in headers.keys() - {"transfer-encoding", "connection"}:
            self.send_header(name, headers[name])
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    do_GET = do_PUT = do_HEAD = do_DELETE = do_POST = relay
