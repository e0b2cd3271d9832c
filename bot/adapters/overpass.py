"""OpenStreetMap's Overpass server, which is shared by everyone and has rules to match."""

import asyncio
import logging
from asyncio import IncompleteReadError
from http import HTTPStatus
from typing import Literal

import msgspec

from bot.core import limits
from bot.core.conversation.events import MapFault, MapPlace, Position
from bot.core.reading.positions import position
from bot.errors import SetupError
from bot.runtime.ports import MapError

log = logging.getLogger(__name__)

QUERY = (
    '[out:json][timeout:25];nwr[amenity~"^(restaurant|fast_food|cafe|food_court)$"][name]'
    "(around:{metres},{centre});out center tags;"
)
USER_AGENT = "Noonshot (a self-hosted lunch bot)"
PATIENCE = 40  # seconds for a whole answer; the server may queue a query before its own 25
QUEUE = 60  # seconds that a search may wait for those of other chats
REST = 30  # seconds after a 429


class _Point(msgspec.Struct):
    lat: float = 0
    lon: float = 0


class _Element(_Point, kw_only=True):
    type: Literal["node", "way", "relation"]
    id: int
    center: _Point | None = None  # in place of a point of its own
    tags: dict[str, str] = {}


class _Answer(msgspec.Struct):
    elements: list[_Element]
    remark: str = ""  # why the query did not finish


class Overpass:
    def __init__(self, url: str) -> None:
        self._url = url
        self._one_at_a_time = asyncio.Lock()
        self._rests_until = 0.0

    async def search(self, centre: Position, metres: int) -> tuple[MapPlace, ...]:
        """One request. Only a person asks for another."""
        try:
            await asyncio.wait_for(self._one_at_a_time.acquire(), QUEUE)
        except TimeoutError:
            raise MapError(MapFault.BUSY) from None
        try:
            await asyncio.sleep(self._rests_until - asyncio.get_running_loop().time())
            body = await self._post(QUERY.format(metres=metres, centre=centre))
        finally:
            self._one_at_a_time.release()
        return await asyncio.to_thread(read_answer, body)

    async def _post(self, query: str) -> bytes:
        """It follows no redirect, as the chat was told of this server alone."""
        import aiohttp  # slow to import, and the terminal may never need it

        from bot.adapters.network import NOT_CONNECTED, open_session

        try:
            session, proxy = open_session(self._url)
            async with asyncio.timeout(PATIENCE), session:
                response = await session.post(
                    self._url,
                    data={"data": query},
                    headers={"User-Agent": USER_AGENT},
                    proxy=proxy,
                    allow_redirects=False,
                )
                self._check(response.status)
                await response.content.readexactly(limits.MAP_ANSWER + 1)
        except IncompleteReadError as whole:
            return whole.partial
        except TimeoutError:
            raise MapError(MapFault.SLOW) from None
        except aiohttp.ClientPayloadError:
            raise MapError(MapFault.PARTIAL) from None
        except (aiohttp.ClientError, OSError, SetupError, *NOT_CONNECTED) as error:
            log.warning("The map server can't be reached: %s", type(error).__name__)
            raise MapError(MapFault.UNREACHABLE) from None
        raise MapError(MapFault.HUGE)

    def _check(self, status: int) -> None:
        if status == HTTPStatus.OK:
            return
        log.warning("The map server answered a search with status %d", status)
        if status == HTTPStatus.TOO_MANY_REQUESTS:
            self._rests_until = asyncio.get_running_loop().time() + REST
            raise MapError(MapFault.BUSY)
        is_busy = status >= HTTPStatus.INTERNAL_SERVER_ERROR
        raise MapError(MapFault.BUSY if is_busy else MapFault.REFUSED)


def read_answer(body: bytes) -> tuple[MapPlace, ...]:
    """A query that ran out of time or memory still gets status 200, and may have some places."""
    try:
        answer = msgspec.json.decode(body, type=_Answer)
    except (ValueError, RecursionError):
        raise MapError(MapFault.NONSENSE) from None
    if answer.remark:
        raise MapError(MapFault.PARTIAL)
    if len(answer.elements) > limits.MAP_PLACES:
        raise MapError(MapFault.HUGE)
    return tuple(filter(None, map(_place, answer.elements)))


def _place(element: _Element) -> MapPlace | None:
    point = element.center or element
    where = position(point.lat, point.lon)
    return MapPlace(f"{element.type}/{element.id}", where, element.tags) if where else None
