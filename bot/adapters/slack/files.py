"""Fetches a file that someone shared with the bot."""

from urllib.parse import urlsplit

from bot.adapters.slack.outbound import Json, Outbound, meaning
from bot.core import limits
from bot.core.events import Said, Uploaded
from bot.platform import SendError


async def download(slack: Outbound, said: Said, file: Json) -> Uploaded:
    size, data = file.get("size", 0), b""
    if size <= limits.FILE:
        url = file.get("url_private_download", "")
        # The request carries our token, and a shared file may live on anyone's server.
        there, api = urlsplit(url), urlsplit(slack.web.base_url)
        slacks_own = there.scheme == "https" and (there.hostname or "").endswith(".slack.com")
        if there[:2] != api[:2] and not slacks_own:
            raise SendError("not a file that Slack holds")
        headers = {"Authorization": f"Bearer {slack.web.token}"}
        with meaning():
            async with slack.http.get(url, headers=headers, proxy=slack.web.proxy) as response:
                if not response.ok or response.content_type == "text/html":  # the sign-in page
                    raise SendError("the file was refused")
                data = await response.read()
    return Uploaded(at=said.at, key=said.key, private=said.private, data=data, size=size)
