"""A loopback Discord, REST and gateway, for what simcord cannot do: a bot in another process."""

import json
import re
import time
from collections import defaultdict

from aiohttp import web

from tests.support.fakes.discord_gateway import (
    BOT,
    GENERAL,
    OTHER_SERVER,
    OWNER,
    SERVER,
    STAFF_CHANNEL,
    STAFF_ROLE,
    Gateway,
)
from tests.support.fakes.discord_limits import command_fault, form_fault
from tests.support.fakes.loopback import Refused, Seen

TOKEN = "fake.discord.secret"
DM_OFFSET = 2**62  # a user's DM channel has their id plus this
EPHEMERAL = 64


def displayed(content):
    """Whom a message is addressed to, and its text as Discord's apps show it."""
    user, text = re.fullmatch(r"(?:<@(\d+)>\n?)?(.*)", content or "", re.DOTALL).groups("")
    return user, re.sub(r"\\([^\w\s]|_)", r"\1", text).replace("\u200b", "")


def buttons_of(rows):
    return {button["label"]: button["custom_id"] for row in rows for button in row["components"]}


class FakeDiscord(Gateway):
    """Users' ids are strings of digits. As on Discord, an absent bot is sent nothing."""

    name, id, general = "discord", SERVER, GENERAL
    staff_channel, staff_role = STAFF_CHANNEL, STAFF_ROLE

    def __init__(self):
        super().__init__()
        self.environment = {"DISCORD_TOKEN": TOKEN}
        self.commands = []
        self._nonces, self._interactions = {}, {}
        self._history = defaultdict(dict)  # by channel and id

    # What users do

    async def dm(self, user, text, file=None, id=None, **extra):
        message = self._message(_dm(user), self._user(user), text, id)
        message["attachments"] = [self._file(*file)] if file else []
        message |= {"mentions": self._mentioned(text)} | extra
        self._history[_dm(user)][message["id"]] = message
        await self._dispatch("MESSAGE_CREATE", message)
        return message["id"]

    async def mention(self, user, text, channel=GENERAL, id=None, **extra):
        message = self._message(channel, self._user(user), f"<@{BOT}> {text}", id)
        message |= {"guild_id": SERVER, "member": self._member(user)}
        message["mentions"] = self._mentioned(message["content"])
        await self._dispatch("MESSAGE_CREATE", message | extra)
        return message["id"]

    async def command(self, user, name, /, channel=GENERAL, **options):
        """A file's value is (name, bytes)."""
        root, _, leaf = name.removeprefix("/").partition(" ")
        declared, resolved = next(c for c in self.commands if c["name"] == root), {}
        if leaf:
            declared = next(option for option in declared["options"] if option["name"] == leaf)
        kinds = {option["name"]: option["type"] for option in declared["options"]}
        given = [
            {"name": key, "type": kinds[key], "value": self._resolve(value, resolved)}
            for key, value in options.items()
        ]
        data = {"id": "1", "type": 1, "name": root, "resolved": {"attachments": resolved}}
        data["options"] = [{"name": leaf, "type": 1, "options": given}] if leaf else given
        return await self._interact(2, user, channel, data)

    async def press(self, user, seen, label):
        data = {"component_type": 2, "custom_id": seen.buttons[label]}
        message = self._message(seen.channel, self._user(BOT), "")
        message["flags"] = EPHEMERAL * (seen.how == "ephemeral")
        return await self._interact(3, user, seen.channel, data, message=message)

    async def submit(self, user, form, /, **values):
        labels, resolved = [], {}
        for box in (label["component"] for label in form["components"]):
            value = self._resolve(values.get(box["custom_id"], ""), resolved)
            assert value or not box["required"], f"{box['custom_id']} is required"
            filled = {"value": str(value)} if box["type"] == 4 else {"values": [*resolved]}
            component = {"type": box["type"], "custom_id": box["custom_id"]} | filled
            labels.append({"type": 18, "component": component})
        data = {"custom_id": form["custom_id"], "components": labels}
        data["resolved"] = {"attachments": resolved}
        return await self._interact(5, user, form["channel"], data)

    @staticmethod
    def fields(form):
        return [label["component"]["custom_id"] for label in form["components"]]

    def _mentioned(self, text):
        return [self._user(id) for id in re.findall(r"<@!?(\d+)>", text)]

    def _resolve(self, value, resolved):
        if not isinstance(value, tuple):
            return value
        file = self._file(*value)
        resolved[file["id"]] = file
        return file["id"]

    async def _interact(self, kind, user, channel, data, **extra):
        id = self._snowflake()
        token, in_dm = f"interaction-secret-{id}", channel == _dm(user)
        self._interactions[token] = {"id": id, "user": user, "channel": channel}
        self._interactions[token]["at"] = time.monotonic()
        event = {"id": id, "application_id": BOT, "type": kind, "token": token, "version": 1}
        event |= {"data": data, "attachment_size_limit": 10 * 2**20} | extra
        if in_dm:
            event |= {"user": self._user(user), "channel": {"id": channel, "type": 1}}
        elif self.member(user).stranger:
            event |= {"guild_id": OTHER_SERVER, "channel": self._channel(channel)}
            event["member"] = self._member(user) | {"permissions": "8"}
        else:
            event |= {"guild_id": SERVER, "channel": self._channel(channel)}
            event["member"] = self._member(user)
        await self._dispatch("INTERACTION_CREATE", event)
        return id

    # REST

    def _is_send(self, path):
        return path.endswith("/messages") or "/webhooks/" in path

    def _invalid(self, rule):
        return Refused(400, 50035)

    def _fault(self, status):
        return _json({"message": "Try again", "retry_after": self.retry_after}, status)

    async def _serve(self, request):
        if request.path == "/gateway":
            return await self._gateway(request)
        if request.path in self._blobs:
            return web.Response(body=self._blobs[request.path])
        path, body, files = request.path.split("/")[2:], request.query, {}
        if request.content_type == "multipart/form-data":
            form = dict(await request.post())
            body = json.loads(form.pop("payload_json"))
            files = {file.filename: file.file.read() for file in form.values()}
        elif request.can_read_body:
            body = await request.json()
        self.calls[path[-1] if path[-1].isalpha() else path[0]] += 1
        try:
            signed = request.headers.get("Authorization") == f"Bot {TOKEN}"
            if not signed and path[0] not in ("interactions", "webhooks"):
                raise Refused(401, 0)
            return _json(self._call(request.method, path, body, files))
        except Refused as refusal:
            return _json({"message": "Refused", "code": refusal.args[1]}, refusal.args[0])

    def _call(self, method, path, body, files):
        match method, *path:
            case "GET", *_:
                return self._get(path, body)
            case "PUT", "applications", _, "commands":
                for command in body:
                    self._require(not (rule := command_fault(command)), rule)
                self.commands = body
                return body
            case "POST", "users", "@me", "channels":
                user = str(body["recipient_id"])
                return {"id": _dm(user), "type": 1, "recipients": [self._user(user)]}
            case "POST", "channels", _, "typing":
                return {}
            case "POST", "channels", id, "messages":
                return self._create_message(id, body, files)
            case "POST", "interactions", _, token, "callback":
                return self._acknowledge(self._interactions[token], body)
            case "POST", "webhooks", _, token:
                return self._follow_up(self._interactions[token], body, files)
        return self._require(False, f"unknown route {method} {path[0]}")

    def _get(self, path, query):
        match path:
            case "users", "@me":
                return self._user(BOT)
            case "oauth2", "applications", "@me":
                blank = [
                    "description",
                    "icon",
                    "bot_public",
                    "bot_require_code_grant",
                    "verify_key",
                ]
                return {"id": BOT, "name": "Host", "owner": self._user(OWNER)} | dict.fromkeys(
                    blank
                )
            case "gateway", "bot":
                return {"url": self._gateway_url(), "shards": 1, "session_start_limit": {}}
            case "guilds", id:
                return _found(id == SERVER) and self._server()
            case "guilds", id, "members", user:
                return _found(id == SERVER and not self.member(user).stranger) and self._member(
                    user
                )
            case "channels", id:
                return _found(id in self.channels) and self._channel(id)
            case "channels", id, "messages":
                before = int(query.get("before", 2**64))
                newest_first = [m for m in self._history[id].values() if int(m["id"]) < before][
                    ::-1
                ]
                return newest_first[: int(query["limit"])]
        return self._require(False, f"unknown route GET {path[0]}")

    def _create_message(self, id, body, files):
        _found(id in self.channels or int(id) > DM_OFFSET)
        if str(int(id) - DM_OFFSET) in self.closed_dms:
            raise Refused(403, 50007)
        self._require(len(nonce := str(body["nonce"])) <= 25, "a nonce of 25 characters")
        if not (body.get("enforce_nonce") and nonce in self._nonces):
            self._nonces[nonce] = self._post(id, body, files)
        return self._nonces[nonce]

    def _acknowledge(self, interaction, body):
        id, waited = interaction["id"], time.monotonic() - interaction["at"]
        if waited > 3:
            raise Refused(404, 10062)
        self._require(id not in self.acks, "acknowledged twice")
        self.acks[id], data = waited, body.get("data") or {}
        if body["type"] == 5:  # this fixes whether the first follow-up is ephemeral
            interaction["flags"] = data.get("flags", 0)
        elif body["type"] == 9:
            self._require(not (rule := form_fault(data)), rule)
            self.forms[interaction["user"]].put_nowait(data | {"channel": interaction["channel"]})
        return {"interaction": {"id": id, "type": 2}}

    def _follow_up(self, interaction, body, files):
        if interaction["id"] not in self.acks:
            raise Refused(404, 10015)
        if time.monotonic() - interaction["at"] >= self.token_seconds:
            raise Refused(401, 50027)
        ephemeral = interaction.pop("flags", body.get("flags", 0)) & EPHEMERAL
        return self._post(interaction["channel"], body, files, ephemeral and interaction["user"])

    def _post(self, channel, body, files, only_for=""):
        content, rows = body.get("content") or "", body.get("components") or []
        ids = [button["custom_id"] for row in rows for button in row["components"]]
        self._require((content or files or rows) and len(content) <= 2000, "a message's size")
        self._require(body.get("allowed_mentions") == {"parse": []}, "text that may ping")
        self._require(len(rows) <= 5 and len(set(ids)) == len(ids), "buttons in a message")
        self._require(
            all(len(k) <= 80 and len(v) <= 100 for k, v in buttons_of(rows).items()), "id"
        )
        self._require(sum(map(len, files.values())) <= 10 * 2**20, "an upload's size")
        (user, text), how = displayed(content), "public"
        if only_for:
            user, how = only_for, "ephemeral"
        elif int(channel) > DM_OFFSET:
            user, how = str(int(channel) - DM_OFFSET), "dm"
        self._show(Seen(text, user, channel, "", how, buttons_of(rows), files, body))
        message = self._message(channel, self._user(BOT), content)
        self._history[channel][message["id"]] = message
        return message


def _dm(user):
    return str(int(user) + DM_OFFSET)


def _found(exists):
    if not exists:
        raise Refused(404, 10003)
    return True


def _json(data, status=200):
    headers = {"Content-Type": "application/json", "Via": "1.1 fake", "X-Ratelimit-Limit": "1000"}
    headers |= {"X-Ratelimit-Remaining": "999", "X-Ratelimit-Reset-After": "1"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)
