"""Slack's Web API, with errors that say what to do next and quote nothing."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from urllib.parse import urljoin

import aiohttp
from slack_bolt.logger.messages import warning_client_prioritized_and_token_skipped
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient

from adapters.common.receiver import require_own_host
from bot.messages import MAX_UPLOAD_BYTES
from bot.platforms import TryLater, Undeliverable

FILE_HOSTS = {"slack.com", "slack-files.com", "slack-edge.com"}
MAX_REDIRECTS = 3
OUTAGES = {"internal_error", "fatal_error", "service_unavailable", "request_timeout"}
BAD_TOKENS = {"invalid_auth", "not_authed", "token_revoked", "token_expired", "account_inactive"}


class SignedOut(Exception):
    """The token is no good. Outbox items wait for a new one."""


def _headline_only(record: logging.LogRecord) -> bool:
    """After their first words, the libraries' lines quote payloads and signed addresses."""
    if record.msg == warning_client_prioritized_and_token_skipped():
        return False  # said whenever SLACK_BOT_TOKEN is set, though all is well
    record.msg = record.getMessage().partition(":")[0].partition(" (")[0]
    record.args = record.exc_info = None
    return True


library_log = logging.getLogger("slack")
library_log.setLevel(logging.WARNING)
library_log.addFilter(_headline_only)


def _raise_for(status: int, code: str, headers: Mapping[str, str]) -> None:
    if status == 429 or code in ("ratelimited", "rate_limited"):
        raise TryLater(float(headers.get("Retry-After", 1))) from None
    if code in BAD_TOKENS:
        raise SignedOut(code) from None
    if status >= 500 or code in OUTAGES:
        raise ConnectionError(f"Slack answered {status} {code}") from None
    raise Undeliverable(code) from None


@contextmanager
def refusals() -> Iterator[None]:
    try:
        yield
    except SlackApiError as error:
        response = error.response
        if isinstance(data := getattr(response, "data", None), dict) and "error" in data:
            _raise_for(response.status_code, data["error"], response.headers)
        raise ConnectionError("Slack's answer could not be read") from None
    except aiohttp.ClientError as error:
        raise ConnectionError(type(error).__name__) from None


class Web:
    def __init__(self, token: str, api_url: str) -> None:
        self.token, self.api_url = token, api_url
        self.session = aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=30))
        self.api = self.client(token)

    def client(self, token: str | None) -> AsyncWebClient:
        return AsyncWebClient(
            token,
            base_url=self.api_url or AsyncWebClient.BASE_URL,
            session=self.session,
            logger=library_log,
            retry_handlers=[],  # the outbox does the retrying
        )

    async def respond(self, url: str, message: dict[str, Any]) -> None:
        """Show a message to the caller alone, through a command's or a button's response_url."""
        body = message | {"response_type": "ephemeral", "replace_original": False}
        with refusals():
            async with self.session.post(url, json=body) as response:
                if not response.ok:
                    _raise_for(response.status, "", response.headers)

    async def download(self, url: str) -> bytes:
        """Each hop needs the token, so redirects are followed here, and only within Slack."""
        headers = {"Authorization": f"Bearer {self.token}"}
        for _ in range(1 + MAX_REDIRECTS):
            require_own_host(url, FILE_HOSTS, self.api_url)
            async with self.session.get(url, headers=headers, allow_redirects=False) as response:
                if "Location" not in response.headers:
                    return await _file_in(response)
                url = urljoin(url, response.headers["Location"])
        raise PermissionError("too many redirects")


async def _file_in(response: aiohttp.ClientResponse) -> bytes:
    if response.status != 200 or response.content_type == "text/html":
        raise PermissionError("Slack sent its sign-in page")
    data = bytearray()
    async for chunk in response.content.iter_any():
        data += chunk
        if len(data) > MAX_UPLOAD_BYTES:
            raise OverflowError("larger than Slack said")
    return bytes(data)
