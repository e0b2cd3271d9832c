"""The way to a server: whose certificates are trusted, and which proxy is used."""

import ssl
from collections.abc import Sequence
from functools import cache
from urllib.parse import urlsplit
from urllib.request import getproxies_environment, proxy_bypass

import aiohttp
import aiohttp_socks
import certifi

from bot.errors import SetupError

# Errors after which a request surely never left.
NOT_CONNECTED = (
    aiohttp.ClientConnectorError,
    aiohttp.ClientHttpProxyError,
    aiohttp.ConnectionTimeoutError,
    aiohttp_socks.ProxyError,
    aiohttp_socks.ProxyConnectionError,
    aiohttp_socks.ProxyTimeoutError,
)


@cache
def tls_context() -> ssl.SSLContext:
    """The system's roots and certifi's, as a fresh Python on macOS has none of its own."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def proxy_for(url: str, schemes: Sequence[str] = ("https", "http")) -> str | None:
    """By the first of HTTPS_PROXY and its like that is set, unless NO_PROXY names the host."""
    proxies = getproxies_environment()
    proxy = next(filter(None, map(proxies.get, schemes)), "").strip()
    if not proxy or proxy_bypass(urlsplit(url).netloc):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def open_session(url: str) -> tuple[aiohttp.ClientSession, str | None]:
    """A session for one server, and the proxy that each of its requests must name."""
    proxy = proxy_for(url, (urlsplit(url).scheme, "all"))
    scheme, _, address = (proxy or "http://").partition("://")
    connector: aiohttp.BaseConnector
    try:
        if scheme.lower() in ("socks5", "socks5h"):
            proxy = None
            connector = aiohttp_socks.ProxyConnector.from_url(
                f"socks5://{address}", rdns=True, ssl=tls_context()
            )
        elif scheme.lower() in ("http", "https"):
            connector = aiohttp.TCPConnector(ssl=tls_context())
        else:
            raise ValueError(scheme)
    except ValueError:  # the address may hold a password, so it is never repeated
        raise SetupError(
            "HTTPS_PROXY or ALL_PROXY can't be used. It should be an http, https or socks5 address."
        ) from None
    return aiohttp.ClientSession(connector=connector), proxy
