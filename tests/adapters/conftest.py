from contextlib import AsyncExitStack

import pytest

from tests.support.fakes.discord import FakeDiscord
from tests.support.fakes.slack import FakeSlack
from tests.support.rig import Rig


@pytest.fixture(params=[FakeDiscord, FakeSlack], ids=["discord", "slack"])
async def idle_rig(request):
    async with request.param() as fake, AsyncExitStack() as stack:
        yield Rig(fake, stack)
    assert fake.violations == []


@pytest.fixture
async def rig(idle_rig):
    return await idle_rig.start()
