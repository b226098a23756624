"""The driver for simcord, which holds discord.py to Discord's rules in this process."""

import math
from unittest.mock import patch

import discord
import simcord

from adapters.discord import Discord, incoming
from bot.config import PlatformSettings
from tests.support.drivers.base import Driver
from tests.support.fakes.discord import buttons_of, displayed
from tests.support.fakes.loopback import Seen
from tests.support.rig import NAMES

ADMIN = discord.Permissions(administrator=True)


class SimulatedDiscord(Driver):
    name = "discord"

    def close_dms(self, user):
        path = f"/channels/{self.members[user].user.dm_channel.id}/messages"
        self.env.inject_error("POST", path, status=403, code=50007, times=None)

    async def suggestions(self, user, name, option, typed):
        return await self.members[user].autocomplete(self.rooms[0], name[1:], option, typed)

    async def _build(self, world):
        world.enter_context(patch.object(incoming, "FILE_HOSTS", {"cdn.simcord.invalid"}))
        # The config needs the server's id, so a stand-in is signed in while the server is made.
        stand_in = Discord(PlatformSettings(), "").client
        self.env = env = simcord.Env(stand_in, settle_timeout=20)
        await env.start()
        world.callback(env.raise_errors)
        world.push_async_callback(env.shutdown)
        server, other = env.create_guild("Bistro"), env.create_guild("Other")
        role = server.create_role("Staff")
        roles = {"waiter": [role], "admin": [server.create_role("Admin", permissions=ADMIN)]}
        users = {name: env.create_user(name.title()) for name in NAMES}
        self.members = {n: server.add_member(u, roles=roles.get(n, [])) for n, u in users.items()}
        self.rival = other.add_member(
            users["rival"], roles=[other.create_role("A", permissions=ADMIN)]
        )
        self.rooms = [server.create_text_channel(name) for name in ("general", "staff")]
        self.elsewhere = other.create_text_channel("general")
        self.general, self.staff_channel = (str(room.id) for room in self.rooms)
        self.ids = {name: str(user.id) for name, user in users.items()}
        self.seen, self.read = [], set()
        return {
            "id": str(server.id),
            "staff_users": [self.ids["boss"]],
            "staff_roles": [str(role.id)],
            "staff_channel": self.staff_channel,
        }

    async def _connect(self):
        self.adapter = Discord(self.house.discord, "simcord.fake.token")
        self.adapter.guard.due = math.inf  # so that outsiders can reach staff's buttons, and try
        await self.env.restart_bot(self.adapter.client)
        await self.app.attach(self.adapter)
        await self.adapter.publish_commands()

    async def _settle(self):
        await self.app.idle()
        views = [(room, member) for room in self.rooms for member in self.members.values()]
        views += [(self.elsewhere, self.rival)]
        views += [(member.user.dm_channel, member.user) for member in self.members.values()]
        found = {m.id: (m, viewer) for room, viewer in views for m in room.history(viewer=viewer)}
        for id, (message, viewer) in sorted(found.items()):
            if id not in self.read and message.author.bot and not message.flags.loading:
                self.read.add(id)
                self.seen.append(await _as_seen(message, str(viewer.id)))

    async def _dm(self, user, text):
        await self.members[user].send_dm(text)

    async def _mention(self, user, text):
        await self.members[user].send(self.rooms[0], f"{self.env.bot.user.mention} {text}")

    async def _command(self, user, name, options):
        """The rival types in the server where they are an admin."""
        at_home = (self.rival, self.elsewhere) if user == "rival" else None
        actor, room = at_home or (self.members[user], self.rooms[0])
        return _form(actor, await actor.slash(room, name[1:], **options))

    async def _press(self, user, seen, label):
        actor = self.members[user].user if seen.how == "dm" else self.members[user]
        actor = self.rival if seen.channel == str(self.elsewhere.id) else actor
        return _form(actor, await actor.click(seen.raw, custom_id=seen.buttons[label]))

    async def _fill(self, user, form, values):
        actor, shown = form
        typed = {key: v if isinstance(v, tuple) else str(v) for key, v in values.items()}
        return _form(actor, await actor.submit_modal(shown, typed))

    async def _upload(self, user, name, field, file):
        return await self._command(user, name, {field: file})


def _form(actor, result):
    assert result.acknowledged
    if not result.modal:
        return None
    return (actor, result), [box["component"]["custom_id"] for box in result.modal["components"]]


async def _as_seen(message, viewer):
    (user, text), how = displayed(message.content), "public"
    if message.flags.ephemeral or message.guild is None:
        user, how = viewer, "ephemeral" if message.flags.ephemeral else "dm"
    buttons = buttons_of([row.to_dict() for row in message.components])
    files = {file.filename: await file.read() for file in message.attachments}
    return Seen(text, user, str(message.channel.id), "", how, buttons, files, message)
