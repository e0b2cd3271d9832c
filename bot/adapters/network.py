"""The way to a platform: whose certificates are trusted, and which proxy is used."""

import ssl
from collections.abc import Sequence
from functools import cache
from urllib.parse import urlsplit
from urllib.request import getproxies_environment, proxy_bypass

import certifi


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
