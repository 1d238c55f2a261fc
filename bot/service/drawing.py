"""Draws a message's pictures, off the event loop."""

import asyncio
import logging

from bot.base.errors import Refusal
from bot.service.throttle import Throttle
from bot.views.message import Block, Message, Picture
from bot.views.pictures.specs import Chart

logger = logging.getLogger(__name__)


def draw(picture: Picture) -> Picture:
    """Draws one picture. Pillow is imported only here, so that a bot which draws nothing saves its memory."""
    if isinstance(picture.spec, Chart):
        from bot.views.pictures import chart

        return picture._replace(content=chart.draw(picture.spec))
    from bot.views.pictures import body

    return picture._replace(content=body.draw(picture.spec))


async def complete(message: Message, throttle: Throttle, user: int) -> None:
    """Draws a message's pictures. One that fails is left out, since the action is already saved."""
    blocks: list[Block] = []
    for block in message.blocks:
        try:
            if isinstance(block, Picture):
                async with throttle.off_the_loop(user):
                    block = await asyncio.to_thread(draw, block)
            blocks.append(block)
        except Refusal:
            pass
        except Exception:
            logger.exception("A picture could not be drawn")
    message.blocks = blocks
