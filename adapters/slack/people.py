"""Names, which most of Slack's events lack, and who is staff."""

import asyncio
import logging
import math
import time

from slack_sdk.web.async_slack_response import AsyncSlackResponse

from adapters.common.directory import MAX_PEOPLE, STAFF_SECONDS, Directory, Person
from adapters.slack.blocks import Json
from adapters.slack.web import Web, refusals
from bot.config import PlatformSettings
from bot.platforms import TryLater

log = logging.getLogger(__name__)

PAGE = 500
OUTAGE_SECONDS = 10.0


class People:
    def __init__(self, web: Web, settings: PlatformSettings, team: str) -> None:
        self.web, self.settings = web, settings
        self.at_home = settings.id == team
        self.directory = Directory(self._fetch)
        self.in_groups: set[str] = set()
        self.groups_due, self.reading_groups = 0.0, asyncio.Lock()

    async def find(self, user: str, line: str) -> Person:
        if user in self.settings.staff_users:
            return Person((await self.directory.find(user, "")).name, staff=True)
        return await self.directory.find(user, line)

    def name_of(self, user: str) -> str:
        """As far as it is known without asking Slack."""
        return self.directory.people.get(user, Person()).name

    def meet(self, user: str, profile: Json) -> None:
        """A name from an event stands in until Slack can be asked. It settles no rights."""
        if user not in self.directory.people and (name := _name(profile)):
            self.directory.note(user, Person(name, seen=-math.inf))

    async def read_roster(self) -> None:
        """users.info allows about 100 calls a minute: too few to name a crowd one by one."""
        cursor = None
        for _ in range(MAX_PEOPLE // PAGE):
            page = await self._page(cursor)
            await self._read_groups()
            for user in page["members"]:
                self.directory.note(user["id"], self._person(user))
            if not (cursor := (page["response_metadata"] or {}).get("next_cursor")):
                return

    async def _page(self, cursor: str | None) -> AsyncSlackResponse:
        while True:
            try:
                with refusals():
                    return await self.web.api.users_list(limit=PAGE, cursor=cursor)
            except TryLater as pause:
                await asyncio.sleep(pause.seconds)
            except (ConnectionError, TimeoutError):
                await asyncio.sleep(OUTAGE_SECONDS)

    async def _fetch(self, user: str) -> Person:
        with refusals():
            found = await self.web.api.users_info(user=user)
        await self._read_groups()
        return self._person(found["user"])

    def _person(self, user: Json) -> Person:
        ranks = is_admin(user, self.settings.id) or user["id"] in self.in_groups
        return Person(name_in(user), staff=self.at_home and ranks)

    async def _read_groups(self) -> None:
        async with self.reading_groups:
            if not self.at_home or time.monotonic() < self.groups_due:
                return
            members = set()
            for group in self.settings.staff_roles:
                try:
                    members |= {
                        *(await self.web.api.usergroups_users_list(usergroup=group))["users"]
                    }
                except Exception as error:
                    log.warning("User group %s could not be read: %s", group, type(error).__name__)
            self.in_groups, self.groups_due = members, time.monotonic() + STAFF_SECONDS


def is_admin(user: Json, team: str) -> bool:
    return user.get("team_id") == team and bool(user.get("is_admin") or user.get("is_owner"))


def name_in(user: Json) -> str:
    return _name(user.get("profile", {})) or str(user.get("name", ""))


def _name(profile: Json) -> str:
    return str(profile.get("display_name") or profile.get("real_name") or "")
