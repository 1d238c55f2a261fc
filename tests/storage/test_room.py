"""Templates and play each have a size limit of their own."""

import msgspec

from bot.base import limits

SHEET = (
    "beasts.csv",
    "\n".join(["Name,HP", *(f"Beast {a}{b},9" for a in "abcdef" for b in "abcdef")]).encode(),
)


async def test_templates_cannot_stop_play(wounds, monkeypatch):
    await wounds.gm("/monster import", file=SHEET)
    size = sum(len(msgspec.json.encode(each)) for each in (await wounds.campaign()).templates.values())
    for limit in ("STATE_BYTES", "TEMPLATE_BYTES"):
        monkeypatch.setattr(limits, limit, size)
    for _ in ("as it was counted in play", "as it is counted on loading"):
        await wounds.setup("/damage target:Wren amount:1", "/monster add name:Imp hp:9")
        await wounds.gm.refused("/monster save target:Imp", "of templates", "/monster forget")
        await wounds.gm.refused("/monster add name:Rat hp:9 count:50", "Remove some creatures")
        await wounds.setup("/monster remove target:monsters")
        await wounds.restart()
    await wounds.setup("/monster forget target:Beast aa", "/monster forget target:Beast ab")
    await wounds.setup("/monster add name:Ox hp:9", "/monster save target:Ox")
    await wounds.has("Wren", hp=18)
