"""A loopback Slack: the Web API and Socket Mode, with Slack's limits."""

import html
import json
import re
import time

from aiohttp import web

from tests.support.fakes.loopback import Refused, Seen
from tests.support.fakes.slack_socket import SocketMode

TEAM, BOT, GENERAL, STAFF_CHANNEL, STAFF_ROLE = "T1", "UBOT", "CGENERAL", "CSTAFF", "SSTAFF"
BOT_TOKEN, APP_TOKEN = "xoxb-fake-bot-secret", "xapp-fake-app-secret"
SCOPES = (
    "app_mentions:read,channels:read,chat:write,commands,files:read,files:write,groups:read,"
    "im:history,im:write,reactions:write,usergroups:read,users:read"
)


class Tagged(str):
    """Text whose <@tags> are mentions that the user picked, and not what they typed."""


def _typed(text):
    return text if isinstance(text, Tagged) else html.escape(text, quote=False)


class FakeSlack(SocketMode):
    name, id, general, staff_channel, staff_role = "slack", TEAM, GENERAL, STAFF_CHANNEL, STAFF_ROLE

    def __init__(self):
        super().__init__()
        self.environment = {"SLACK_BOT_TOKEN": BOT_TOKEN, "SLACK_APP_TOKEN": APP_TOKEN}
        self.scopes, self.token_seconds, self.trigger_seconds = SCOPES, 30 * 60, 3
        self.lookups_left = 100  # of users.info's allowance for a minute
        self.reactions = []
        self.staff_flags, self.staff_members = {}, [BOT]  # of the staff channel
        self._triggers, self._responses, self._uploads, self._names = {}, {}, {}, {}

    # What users do

    async def dm(self, user, text, file=None, id=None, **extra):
        event = {"type": "message", "channel_type": "im", "channel": f"D{user}"}
        if file:
            event |= {"subtype": "file_share", "files": [self._file(*file)]}
        return await self._event(user, _typed(text), id, event | extra)

    async def mention(self, user, text, channel=GENERAL, id=None, **extra):
        event = {"type": "app_mention", "channel": channel} | extra
        return await self._event(user, f"<@{BOT}> {_typed(text)}", id, event)

    async def join(self, user, member):
        self.members[user] = member
        event = {"type": "team_join", "user": self._user(user)}
        payload = {"type": "event_callback", "team_id": TEAM, "event": event}
        return await self._push("events_api", payload, f"join-{user}")

    async def command(self, user, name, /, channel=GENERAL, **options):
        command, *words = name.split(" ") + [f"{key}:{value}" for key, value in options.items()]
        payload = {"command": command, "text": _typed(" ".join(words))}
        payload |= {"team_id": TEAM, "user_id": user, "user_name": user.lower()}
        payload |= {"channel_id": channel} | self._invitation(user, channel)
        return await self._push("slash_commands", payload, payload["trigger_id"])

    async def press(self, user, seen, label):
        payload = self._interaction("block_actions", user) | self._invitation(user, seen.channel)
        ephemeral = seen.how == "ephemeral"
        container = {"type": "message", "channel_id": seen.channel, "is_ephemeral": ephemeral}
        payload |= {"container": container, "channel": {"id": seen.channel}}
        payload["actions"] = [seen.buttons[label] | {"block_id": "b"}]
        if not ephemeral:
            payload["message"] = {"thread_ts": seen.thread} if seen.thread else {}
        return await self._push("interactive", payload, payload["trigger_id"])

    async def submit(self, user, form, /, **values):
        """A file's value is (name, bytes)."""
        state = {}
        for block in form["blocks"]:
            box, value = block["element"], values.get(block["block_id"])
            assert value or block["optional"], f"{block['block_id']} is required"
            if box["type"] == "file_input":
                filled = {"files": [self._file(*value)] if value else []}
            elif box["type"] == "static_select":
                chosen = (option for option in box["options"] if option["value"] == value)
                filled = {"selected_option": next(chosen, None)}
            else:
                filled = {"value": value and str(value)}
            state[block["block_id"]] = {box["action_id"]: {"type": box["type"]} | filled}
        view = form | {"state": {"values": state}}
        payload = self._interaction("view_submission", user) | {"view": view}
        return await self._push("interactive", payload, form["id"])

    @staticmethod
    def fields(form):
        return [block["block_id"] for block in form["blocks"]]

    def _file(self, name, data):
        file = {"id": "F1", "name": name, "size": len(data), "url_private": self._host(data)}
        if name.endswith(".pdf"):
            self.moved[file["url_private"].removeprefix(self.url)] = f"{self.url}/viewer"
        return file | {"url_private_download": self._host(data)}

    def _interaction(self, kind, user):
        return {"type": kind, "team": {"id": TEAM}, "user": {"id": user, "username": user.lower()}}

    def _invitation(self, user, channel):
        trigger, now = f"trigger-{next(self._numbers)}", time.monotonic()
        self._triggers[trigger] = user, now
        self._responses[f"/respond/{trigger}"] = user, channel, now, iter(range(5))
        return {"trigger_id": trigger, "response_url": f"{self.url}/respond/{trigger}"}

    async def _event(self, user, text, ts, event):
        ts = ts or f"1800000000.{next(self._numbers):06}"
        event = {"user": user, "text": text, "ts": ts, "team": TEAM} | event
        if event["type"] == "app_mention":  # a public reply says whom it is for by name or handle
            self._names |= dict.fromkeys([user, user.lower(), self.member(user).name], user)
        payload = {"type": "event_callback", "team_id": TEAM, "event": event}
        return await self._push("events_api", payload | {"event_id": f"Ev{ts}"}, ts)

    # HTTP

    def _is_send(self, path):
        return "/chat." in path or path.startswith("/respond/")

    def _invalid(self, rule):
        return Refused("invalid_blocks")

    def _fault(self, status):
        if status != 429:
            return web.Response(status=status, text="upstream error")
        headers = {"Retry-After": str(self.retry_after)}
        return web.json_response({"ok": False, "error": "ratelimited"}, status=429, headers=headers)

    async def _serve(self, request):
        path, token = request.path, request.headers.get("Authorization", "")[len("Bearer ") :]
        if path == "/socket":
            return await self._socket(request)
        if path in self._blobs or path == "/viewer":
            if token != BOT_TOKEN or path == "/viewer":
                return web.Response(text="<html>Sign in</html>", content_type="text/html")
            return web.Response(body=self._blobs[path])
        if path.startswith("/upload/"):
            self._uploads[path.removeprefix("/upload/")] = await request.read()
            return web.Response(text="OK")
        is_json = request.content_type == "application/json"
        args = {**request.query, **await (request.json() if is_json else request.post())}
        if path in self._responses:
            return self._respond(args, *self._responses[path])
        method = path.removeprefix("/api/")
        self.calls[method] += 1
        try:
            call = getattr(self, "api_" + method.replace(".", "_"), None)
            self._require(call, f"unknown method {method}")
            if token != (APP_TOKEN if method == "apps.connections.open" else BOT_TOKEN):
                raise Refused("invalid_auth")
            answer = {"ok": True} | (call(args) or {})
        except Refused as refusal:
            if str(refusal) == "ratelimited":
                return self._fault(429)
            answer = {"ok": False, "error": str(refusal)}
        return web.json_response(answer, headers={"x-oauth-scopes": self.scopes})

    def _respond(self, args, user, channel, issued, uses):
        if time.monotonic() - issued >= self.token_seconds or next(uses, None) is None:
            return web.Response(status=404, text="expired_url")
        try:
            self._require(not args.get("replace_original"), "a message was overwritten")
            how = "public" if args.get("response_type") == "in_channel" else "ephemeral"
            self._post(args, how=how, user=user, channel=channel)
        except Refused as refusal:
            return web.Response(status=400, text=str(refusal))
        return web.Response(text="ok")

    def api_auth_test(self, args):
        return {"team": "Bistro", "team_id": TEAM, "user_id": BOT, "bot_id": "B1"}

    def api_apps_connections_open(self, args):
        return {"url": self.url.replace("http", "ws") + "/socket"}

    def api_users_info(self, args):
        self.lookups_left -= 1
        if self.lookups_left < 0:
            raise Refused("ratelimited")
        return {"user": self._user(args["user"])}

    def api_users_list(self, args):
        ours = [id for id, member in self.members.items() if not member.stranger]
        start = int(args.get("cursor") or 0)
        end = start + int(args["limit"])
        more = {"next_cursor": str(end) if end < len(ours) else ""}
        return {"members": [self._user(id) for id in ours[start:end]], "response_metadata": more}

    def api_usergroups_users_list(self, args):
        if args["usergroup"] != STAFF_ROLE:
            raise Refused("no_such_subteam")
        return {"users": [id for id, member in self.members.items() if STAFF_ROLE in member.roles]}

    def api_conversations_open(self, args):
        return {"channel": {"id": f"D{args['users']}"}}

    def api_conversations_info(self, args):
        id = self._where(args["channel"])["channel"]
        flags = {"is_private": True} | self.staff_flags if id == STAFF_CHANNEL else {}
        return {"channel": {"id": id, "name": id[1:].lower()} | flags}

    def api_conversations_members(self, args):
        """Slack may send fewer than were asked for."""
        end = (start := int(args.get("cursor") or 0)) + 2
        more = {"next_cursor": str(end) if end < len(self.staff_members) else ""}
        return {"members": self.staff_members[start:end], "response_metadata": more}

    def api_reactions_add(self, args):
        self.reactions.append((args["timestamp"], args["name"]))

    def api_chat_postMessage(self, args):  # noqa: N802
        by_name = {"#general": GENERAL}  # unlike the other methods, it takes a channel's name
        self._post(args, **self._where(by_name.get(args["channel"], args["channel"])))

    def api_chat_postEphemeral(self, args):  # noqa: N802
        self._post(
            args, **self._where(args["channel"]) | {"how": "ephemeral", "user": args["user"]}
        )

    def api_views_open(self, args):
        user, issued = self._triggers.pop(args["trigger_id"], ("", None))
        if issued is None or time.monotonic() - issued >= self.trigger_seconds:
            raise Refused("expired_trigger_id" if user else "exchanged_trigger_id")
        view = args["view"]
        self._require(all(len(view[key]["text"]) <= 24 for key in ("title", "submit")), "title")
        self._require(len(view["private_metadata"]) <= 3000, "private_metadata")
        self._require(0 < len(view["blocks"]) <= 100, "blocks in a view")
        self.forms[user].put_nowait(view | {"id": f"V{next(self._numbers)}"})

    def api_files_getUploadURLExternal(self, args):  # noqa: N802
        id = f"F{next(self._numbers)}"
        return {"file_id": id, "upload_url": f"{self.url}/upload/{id}"}

    def api_files_completeUploadExternal(self, args):  # noqa: N802
        self._require(args["channel_id"][0] in "CDG", "a file needs a conversation's id")
        listed = json.loads(args["files"])
        files = {file["title"]: self._uploads.pop(file["id"]) for file in listed}
        where = self._where(args["channel_id"])
        self._show(Seen("", files=files, thread=args.get("thread_ts", ""), raw=args, **where))
        return {"files": listed}

    def _user(self, id):
        member = self.member(id)
        team = "TOTHER" if member.stranger else TEAM
        user = {"id": id, "team_id": team, "is_admin": member.admin or member.stranger}
        return user | {"name": id.lower(), "profile": {"display_name": member.name}}

    def _where(self, channel):
        if channel[0] in "UD":
            user = channel.removeprefix("D")
            if user in self.closed_dms:
                raise Refused("user_disabled")
            return {"how": "dm", "user": user, "channel": f"D{user}"}
        if channel not in (GENERAL, STAFF_CHANNEL):
            raise Refused("channel_not_found")
        return {"channel": channel}

    def _post(self, args, **where):
        blocks, fallback = args.get("blocks", []), args.get("text", "")
        self._require(blocks or fallback, "an empty message")
        self._require(len(blocks) <= 50 and len(fallback) <= 40_000, "a message's size")
        parsed = json.dumps([fallback, *(b for b in blocks if b["type"] != "rich_text")])
        self._require(not re.search("<[!@#a-z]", parsed), "text that pings or links")
        self._require(not blocks or args.get("mrkdwn") is False, "text that formats")
        sections, buttons = [], {}
        for block in blocks:
            if block["type"] == "rich_text":
                sections.append(self._literal(block))
            elif block["type"] == "section":  # not every client is known to keep its line breaks
                sections.append(self._shown(block["text"], 3000).replace("\n", " "))
            elif block["type"] == "context":
                name = self._shown(block["elements"][0], 3000).removeprefix("For ")
                known = (id for id, member in self.members.items() if member.name == name)
                where.setdefault("user", self._names.get(name) or next(known, ""))
            else:
                ids = {button["action_id"] for button in block["elements"]}
                self._require(len(ids) == len(block["elements"]) <= 25, "buttons in a block")
                self._require(all(len(b["value"]) <= 2000 for b in block["elements"]), "value")
                buttons |= {self._shown(button["text"], 75): button for button in block["elements"]}
        self._require(sum(map(len, sections)) <= 13_000, "blocks that are too long together")
        text, thread = "\n".join(sections) or fallback, args.get("thread_ts") or ""
        self._show(Seen(text, thread=thread, buttons=buttons, raw=args, **where))

    def _literal(self, block):
        """Rich text is shown as it is: an entity is not decoded, and a tag is not a tag."""
        runs = [run for section in block["elements"] for run in section["elements"]]
        self._require(runs and all(run["type"] == "text" and run["text"] for run in runs), "runs")
        text = "".join(run["text"] for run in runs)
        self._require("://" not in text, "text that links")
        return text.replace("\u200b", "")

    def _shown(self, text, limit):
        self._require(text["type"] == "plain_text", "text that formats")
        self._require(0 < len(text["text"]) <= limit, f"text of 1 to {limit} characters")
        return html.unescape(text["text"]).replace("\u200b", "")
