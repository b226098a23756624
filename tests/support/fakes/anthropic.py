"""A scripted model behind Anthropic's Messages API, on loopback. It refuses what that refuses."""

import re
from itertools import zip_longest

from aiohttp import web

from tests.support.fakes.ollama import ScriptedModel

KEY = "test-key"


class FakeAnthropic(ScriptedModel):
    def routes(self):
        return [web.post("/v1/messages", self.messages)]

    async def messages(self, request):
        bearer = request.headers.get("Authorization", "").removeprefix("Bearer ")
        if KEY not in (request.headers.get("x-api-key"), bearer):
            return _error(401, "authentication_error", "invalid x-api-key")
        body, answer = await self.answer(request)
        if fault := _fault(body):
            return _error(400, "invalid_request_error", fault)
        if isinstance(answer, str):
            content, reason = [{"type": "text", "text": answer}], "end_turn"
        else:
            reason = "tool_use"
            content = [
                {"type": reason, "id": f"toolu_{n}", "name": c["name"], "input": c["arguments"]}
                for n, c in enumerate(answer)
            ]
        return web.json_response(
            {
                "id": "msg_1",
                "type": "message",
                "role": "assistant",
                "model": body["model"],
                "content": content,
                "stop_reason": reason,
                "usage": {"input_tokens": 1, "output_tokens": 1},
            }
        )


def _fault(body):
    messages = body["messages"]
    if "max_tokens" not in body or not all(message["content"] for message in messages):
        return "max_tokens and every message's content are required"
    if not all(
        re.fullmatch(r"[\w-]{1,64}", t["name"]) and t["input_schema"] for t in body["tools"]
    ):
        return "tools: invalid name or schema"
    for message, following in zip_longest(messages, messages[1:], fillvalue={"content": ""}):
        if _ids(message, "tool_use", "id") != _ids(following, "tool_result", "tool_use_id"):
            return "tool_use ids were found without tool_result blocks immediately after"
    return ""


def _ids(message, kind, key):
    blocks = message["content"] if isinstance(message["content"], list) else []
    return {block[key] for block in blocks if block["type"] == kind}


def _error(status, kind, message):
    return web.json_response(
        {"type": "error", "error": {"type": kind, "message": message}}, status=status
    )
