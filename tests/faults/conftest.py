import pytest

from tests.support.process import process_in


@pytest.fixture
async def idle(tmp_path, request):
    marks = request.node.get_closest_marker
    async with process_in(tmp_path, installed=bool(marks("installed"))) as process:
        if marks("constants"):
            (process.constants,) = marks("constants").args
        yield process


@pytest.fixture
async def bot(idle):
    await idle.start()
    yield idle
    assert "Traceback" not in idle.log, idle.log


@pytest.fixture
async def channel(bot):
    channel = bot.channel()
    await channel("/campaign start")
    await channel("/character create name:Wren hp:500")
    return channel
