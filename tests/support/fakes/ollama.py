"""A scripted model behind Ollama's /api/chat and its OpenAI-compatible /v1, on loopback."""

import asyncio
import json

from aiohttp import web

HANG = object()


def calls(name, /, **arguments):
    """One tool call. Add two to have both in one answer."""
    return [{"name": name, "arguments": arguments}]


class ScriptedModel:
    """Gives each answer of its script in turn, and then repeats the last.

    An answer is prose, tool calls, an HTTP status or HANG. The bot's warm-up greeting uses none up.
    """

    def __init__(self):
        self.script = ["Hello."]
        self.requests = []
        self.greetings = []
        self.headers = {}
        self.port = 0
        self.asked = asyncio.Event()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def prompts(self):
        return [json.dumps(request["messages"], ensure_ascii=False) for request in self.requests]

    def says(self, *script):
        self.script = list(script)

    async def start(self):
        app = web.Application()
        app.add_routes(self.routes())
        self.runner = web.AppRunner(app, shutdown_timeout=0.01, handler_cancellation=True)
        await self.runner.setup()
        await web.TCPSite(self.runner, "127.0.0.1", self.port).start()
        self.port = self.runner.addresses[0][1]

    async def stop(self):
        await self.runner.cleanup()

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *error):
        await self.stop()

    async def answer(self, request):
        body, self.headers, answer = await request.json(), request.headers, self.script[0]
        last = body["messages"][-1]["content"]
        if (last[-1].get("text") if isinstance(last, list) else last) == "Hi":
            self.greetings.append(body)
        else:
            self.requests.append(body)
            self.script = self.script[1:] or self.script
            self.asked.set()
        if answer is HANG:
            await asyncio.Event().wait()
        return body, answer


class FakeOllama(ScriptedModel):
    def routes(self):
        return [
            web.post("/api/show", self.show),
            web.post("/api/chat", self.chat),
            web.post("/v1/chat/completions", self.complete),
        ]

    async def show(self, request):
        if self.script[0] == 404:
            return web.json_response({"error": "model not found"}, status=404)
        return web.json_response({"capabilities": ["completion", "tools"], "model_info": {}})

    def offered(self):
        return {tool["function"]["name"] for tool in self.requests[-1]["tools"]}

    async def chat(self, request):
        body, answer = await self.answer(request)
        if isinstance(answer, int):
            return web.json_response({"error": f"model {body['model']!r} not found"}, status=answer)
        if isinstance(answer, str):
            parts = [{"content": word} for word in answer.partition(" ")]
        else:
            parts = [{"content": "", "tool_calls": [{"function": call}]} for call in answer]
        lines = [{"message": {"role": "assistant", **part}, "done": False} for part in parts]
        last = {"role": "assistant", "content": ""}
        lines.append({"message": last, "done": True, "done_reason": "stop"})
        text = "".join(json.dumps({"model": body["model"], **line}) + "\n" for line in lines)
        return web.Response(text=text, content_type="application/x-ndjson")

    async def complete(self, request):
        body, answer = await self.answer(request)
        message = {"role": "assistant", "content": answer if isinstance(answer, str) else None}
        if isinstance(answer, list):
            functions = [call | {"arguments": json.dumps(call["arguments"])} for call in answer]
            message["tool_calls"] = [
                {"id": f"call_{n}", "type": "function", "function": function}
                for n, function in enumerate(functions)
            ]
        choice = {"index": 0, "message": message, "finish_reason": "stop"}
        return web.json_response({"id": "chatcmpl-1", "model": body["model"], "choices": [choice]})
