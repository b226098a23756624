"""The connection to Slack."""

import asyncio
import re
from contextlib import suppress
from functools import partial
from typing import Any

from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp
from slack_bolt.authorization import AuthorizeResult
from slack_sdk.socket_mode.aiohttp import SocketModeClient

from adapters.common.receiver import Receiver
from adapters.common.staff_channel import StaffChannelGuard
from adapters.slack import checkup
from adapters.slack.incoming import SlackIncoming
from adapters.slack.outgoing import SlackOutgoing
from adapters.slack.people import People
from adapters.slack.web import SignedOut, Web, library_log, refusals
from bot.config import PlatformSettings
from bot.errors import SetupError
from bot.messages import OutboxItem
from bot.platforms import Bot, Capabilities, TryLater, Undeliverable

STALLED_SECONDS = 30
ANY = re.compile("")
BOT_REFUSED = (
    "Slack refused SLACK_BOT_TOKEN. At https://api.slack.com/apps, open the app, choose"
    " Install App, and copy the Bot User OAuth Token, which starts with xoxb-."
)
APP_REFUSED = (
    "Slack refused SLACK_APP_TOKEN. At https://api.slack.com/apps, open the app, and under Basic"
    " Information make an App-Level Token with connections:write. It starts with xapp-."
)


class Slack:
    name = "slack"
    capabilities = Capabilities(
        buttons=True, forms=True, files=True, private_replies=True, editing=True
    )
    exclusive = False  # Slack shares an app's events among its sockets

    web: Web
    guard: StaffChannelGuard
    app: AsyncApp

    def __init__(self, settings: PlatformSettings, bot_token: str, app_token: str) -> None:
        self.settings = settings
        self.bot_token, self.app_token = bot_token.strip(), app_token.strip()
        self.incoming: SlackIncoming | None = None
        self.socket: SocketModeClient | None = None

    @property
    def connected(self) -> bool:
        session = self.socket and self.socket.current_session
        return bool(session and not session.closed)

    async def open(self, bot: Bot) -> None:
        self.web = Web(self.bot_token, self.settings.api_url)
        try:
            me = await self._sign_in()
        except BaseException:
            await self.web.session.close()
            raise
        check = partial(checkup.staff_channel, self.web, self.settings)
        self.guard = StaffChannelGuard(
            self.settings.staff_channel, check, SlackOutgoing(self.web).send
        )
        people = People(self.web, self.settings, me["team_id"])
        self.incoming = SlackIncoming(self.web, people, Receiver(bot, self.send), me["user_id"])
        self.app = _bolt_app(
            self.incoming, AuthorizeResult.from_auth_test_response(auth_test_response=me)
        )

    async def listen(self) -> None:
        assert self.incoming
        roster = self.incoming.receiver.spawn(self.incoming.people.read_roster())
        try:
            await asyncio.wait([roster], timeout=2)
            while True:
                await self._hold_socket()
        finally:
            roster.cancel()

    async def send(self, item: OutboxItem) -> None:
        if self.incoming:
            self.incoming.receiver.answered(item.answers)
        await self.guard.send(item)

    async def examine(self) -> list[tuple[bool, str]]:
        return [finding async for finding in checkup.findings(self.web, self.settings)]

    async def close(self) -> None:
        if self.incoming:
            await self.incoming.receiver.close()
            self.incoming.people.directory.close()
            await self.web.session.close()

    async def _sign_in(self) -> Any:
        """Both tokens are tried here, as with a bad one the socket would retry for ever."""
        problem = BOT_REFUSED
        try:
            with refusals():
                me = await self.web.api.auth_test()
            if not me.get("bot_id"):
                raise SetupError(problem)
            problem = APP_REFUSED
            with suppress(TryLater), refusals():
                await self.web.client(None).apps_connections_open(app_token=self.app_token)
        except (SignedOut, Undeliverable, ValueError):  # the last for a token unfit for a header
            raise SetupError(problem) from None
        return me

    async def _hold_socket(self) -> None:
        """The SDK reconnects by itself, but can get stuck on an address that has expired."""
        handler = AsyncSocketModeHandler(self.app, self.app_token, library_log, ping_interval=5)
        self.socket = handler.client
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(STALLED_SECONDS) as stalled:
                    await self.socket.connect()  # type: ignore[no-untyped-call]
                    while True:
                        await asyncio.sleep(1)
                        if self.connected:
                            stalled.reschedule(asyncio.get_running_loop().time() + STALLED_SECONDS)
        finally:
            await self.socket.close()  # type: ignore[no-untyped-call]


def _bolt_app(incoming: SlackIncoming, me: AuthorizeResult) -> AsyncApp:
    async def authorize() -> AuthorizeResult:  # Bolt's own would call Slack before an ack
        return me

    app = AsyncApp(
        name="maitred",
        logger=library_log,
        client=incoming.web.client(None),
        authorize=authorize,
        process_before_response=True,
        request_verification_enabled=False,  # that is for HTTP; the socket is signed in
    )
    app.event(ANY)(incoming.on_event)
    app.command(ANY)(incoming.on_command)
    app.block_action(ANY)(incoming.on_press)
    app.view("form")(incoming.on_form)
    return app
