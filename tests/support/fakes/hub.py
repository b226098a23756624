"""A model hub on loopback, which serves the encoder's real files out of the cache."""

import hashlib
from pathlib import Path

from aiohttp import web
from huggingface_hub import try_to_load_from_cache

from graphs.reader.download import CHECKSUMS, REPOSITORY, REVISION
from tests.support.fakes.loopback import Loopback


class FakeHub(Loopback):
    def __init__(self):
        super().__init__()
        self.requests = []
        self.files = {
            name: Path(try_to_load_from_cache(REPOSITORY, name, revision=REVISION)).read_bytes()
            for name in CHECKSUMS
        }

    @property
    def downloads(self):
        return [Path(request.path).name for request in self.requests if request.method == "GET"]

    def _is_send(self, path):
        return False

    def _fault(self, status):
        return web.Response(status=status)

    async def _serve(self, request):
        self.requests.append(request)
        data = self.files.get(request.path.removeprefix(f"/{REPOSITORY}/resolve/{REVISION}/"))
        if data is None:
            return web.Response(status=404)
        headers = {"X-Repo-Commit": REVISION, "ETag": f'"{hashlib.sha256(data).hexdigest()}"'}
        return web.Response(body=data, headers=headers)
