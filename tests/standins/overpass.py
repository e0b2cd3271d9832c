"""An Overpass server on loopback. It answers as a real one does, with made-up places."""

import asyncio
import json
import math
import re
from collections import deque

from aiohttp import web

from tests.standins.base import StandIn

OFFICE = (35.681, 139.767)
QUERY = re.compile(
    r'\[out:json\]\[timeout:\d+\];nwr\[amenity~"[^"]+"\]\[name\]'
    r"\(around:(\d+),(-?[\d.]+),(-?[\d.]+)\);out center tags;"
)
PAGE = '<?xml version="1.0" encoding="UTF-8"?>\n<html><body><p>Error: {}</p></body></html>'


def element(id, name, north=100, east=0, kind="node", **tags):
    """A place that is some metres from the office. `diet_vegan` is the tag `diet:vegan`."""
    degree = 111_195
    point = {
        "lat": OFFICE[0] + north / degree,
        "lon": OFFICE[1] + east / degree / math.cos(math.radians(OFFICE[0])),
    }
    tags = {re.sub("^(diet|addr|name|contact)_", r"\1:", key): tags[key] for key in tags}
    where = point if kind == "node" else {"center": point}
    return {
        "type": kind,
        "id": id,
        **where,
        "tags": {"amenity": "restaurant", "name": name, **tags},
    }


def answer(elements, **more):
    about = {"timestamp_osm_base": "2027-01-01T00:00:00Z", "copyright": "Made up for tests."}
    in_order = sorted(elements, key=lambda each: (each["type"], each["id"]))
    whole = {"version": 0.6, "generator": "A stand-in", "osm3s": about, "elements": in_order}
    return json.dumps(whole | more).encode()


class OverpassServer(StandIn):
    """`next` holds what to answer with before the usual: a status, a body, "hang" or "cut"."""

    def __init__(self, elements=()):
        super().__init__(limits=False)
        self.elements, self.next, self.requests = list(elements), deque(), []
        self.answering = asyncio.Event()
        self.answering.set()
        self._in_hand = 0

    @property
    def url(self):
        return f"{self.root}/api/interpreter"

    def _routes(self):
        return [web.post("/api/interpreter", self._interpret)]

    def _waiting(self):
        return []

    async def _interpret(self, request):
        form = dict(await request.post())
        self.requests.append((form, dict(request.headers), asyncio.get_running_loop().time()))
        self._changed()
        if not request.headers.get("User-Agent", "").startswith("Noonshot"):
            return self._refuse(406, "no User-Agent of its own")
        if form.keys() != {"data"} or not QUERY.fullmatch(form["data"]):
            return self._refuse(400, "static error")
        if self._in_hand:
            return self._refuse(429, "a parallel request")
        self._in_hand += 1
        try:
            await self.answering.wait()
            return await self._answer(request, self.next.popleft() if self.next else None)
        finally:
            self._in_hand -= 1

    def _refuse(self, status, why):
        self.violations.append(why)
        return web.Response(status=status, text=PAGE.format(why), content_type="text/html")

    async def _answer(self, request, how):
        if isinstance(how, int):
            headers = {"Location": self.url}
            page = PAGE.format("runtime error")
            return web.Response(status=how, text=page, content_type="text/html", headers=headers)
        if how in ("hang", "cut"):
            response = web.StreamResponse()
            await response.prepare(request)
            await response.write(answer(self.elements)[:-20])
            if how == "hang":
                await asyncio.Future()
            request.transport.abort()
            return response
        body = answer(self.elements) if how is None else how
        return web.Response(body=body, content_type="application/json")
