"""The way to Slack: whose certificates are trusted, and which proxy is used."""

import ssl
from functools import cache
from urllib.parse import urlsplit
from urllib.request import getproxies_environment, proxy_bypass

import certifi

from bot.errors import SetupError


@cache
def tls_context() -> ssl.SSLContext:
    """The system's roots and certifi's, as a fresh Python on macOS has none of its own."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def proxy_for(url: str) -> str | None:
    """The SDK reads the same variables, but not NO_PROXY."""
    proxies = getproxies_environment()
    proxy = (proxies.get("https") or proxies.get("http") or "").strip()
    if not proxy or proxy_bypass(urlsplit(url).netloc):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def check_proxy(url: str) -> None:
    """The proxy's address may hold a password, so it is never repeated."""
    proxy = proxy_for(url)
    if proxy and not proxy.lower().startswith(("http://", "https://")):
        raise SetupError(
            "Slack works through an HTTP proxy, but not a SOCKS one. "
            "Change HTTPS_PROXY, or add slack.com to NO_PROXY."
        )
