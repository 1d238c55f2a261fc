"""Monsters and characters in and out: spreadsheets, stat blocks, other campaigns and characters' files."""

import asyncio
from collections.abc import Mapping

import msgspec

from bot.actions import characters, monsters, templates
from bot.actions.request import Caller
from bot.base.errors import Refusal
from bot.base.text import tidy
from bot.model.creature import Creature
from bot.service import places
from bot.service.game import Game
from bot.service.invocation import Answer, Invocation, Upload
from bot.storage import veterans
from bot.storage.sheets import sizes, stat_block, writing
from bot.storage.sheets.reading import Reading
from bot.views import imports, notices
from bot.views.message import File, Form, Message, file_name
from bot.views.secrecy import Reader


async def _as_gm(game: Game, invocation: Invocation) -> Caller:
    caller = invocation.caller((await game.store.read(invocation)).campaign)
    caller.require_gm(monsters.MANAGING)
    return caller


async def _read_sheet(
    game: Game, invocation: Invocation, file: File, columns: str, *, of_characters: bool
) -> Reading:
    arguments = tidy(file.name), tidy(columns), "characters" if of_characters else "monsters"
    async with (
        game.workers.interruptible(),
        game.throttle.one_at_a_time(invocation.user, "file"),
        game.workers.output_of("bot.service.sheet_check", *arguments, given=file.content) as output,
    ):
        return msgspec.json.decode(output.read(), type=Reading)


def _findings(reading: Reading) -> imports.Findings:
    return imports.Findings(reading.used, reading.ignored, reading.skipped, reading.notes)


async def from_sheet(
    game: Game, invocation: Invocation, file: File, columns: str, *, of_characters: bool
) -> Answer:
    reading = await _read_sheet(game, invocation, file, columns, of_characters=of_characters)
    campaign = (await game.store.read(invocation)).id
    if reading.missing:
        ticket = game.tickets.keep(invocation, file)
        return Answer(
            imports.columns_wanted(reading.missing, reading.headers, ticket, of_characters), campaign
        )
    if not reading.rows:
        return Answer(imports.nothing_came(_findings(reading)), campaign)
    left_out: dict[str, str] = {}
    creatures = [row.creature for row in reading.rows]
    if of_characters:
        answer = await game.act(invocation, characters.bring_in, creatures)
    else:
        encounters = [(row.group, row.creature.name, row.count or 1) for row in reading.rows if row.group]
        answer = await game.act(invocation, templates.bring_in, creatures, encounters, left_out)
    if isinstance(answer.reply, Message):
        answer.reply.blocks += imports.report(_findings(reading), left_out)
    return answer


async def import_monsters(
    game: Game, invocation: Invocation, upload: Upload | None, columns: str | None, campaign: str | None
) -> Answer:
    await _as_gm(game, invocation)
    if upload and campaign:
        raise Refusal("Give a file or a campaign, not both.")
    if columns and not upload:
        raise Refusal("columns says how to read a spreadsheet. Attach one as file too.")
    if upload:
        return await from_sheet(
            game, invocation, await upload(sizes.FILE_BYTES), columns or "", of_characters=False
        )
    return await (
        _from_campaign(game, invocation, campaign) if campaign else game.show(invocation, paste_form)
    )


async def _from_campaign(game: Game, invocation: Invocation, name: str) -> Answer:
    source = await game.store.get(await places.named(game.store, invocation, name))
    if not source or not invocation.caller(source.campaign).is_gm:  # Manage Server is no key to its secrets
        raise Refusal("Only a GM of that campaign can copy its templates.")
    if source.id == (await game.store.read(invocation)).id:
        raise Refusal("That is this campaign. Name another that you run.")
    if not source.campaign.templates:
        raise Refusal(f"{source.campaign.name} has no templates. /monster save makes one.")
    return await game.act(invocation, templates.bring_in, list(source.campaign.templates.values()), [], {})


def paste_form(caller: Caller) -> Form:
    caller.require_gm(monsters.MANAGING)
    return imports.paste_form()


async def preview_block(game: Game, invocation: Invocation, text: str) -> Answer:
    caller = await _as_gm(game, invocation)
    async with game.throttle.off_the_loop(invocation.user):
        reading = await asyncio.to_thread(stat_block.read, text)
    if not reading.rows:
        return Answer(imports.nothing_came(_findings(reading)))
    creatures = [row.creature for row in reading.rows]
    ticket = game.tickets.keep(invocation, File("", msgspec.json.encode(creatures)))
    message = imports.preview(Reader(caller.campaign, gm=True), creatures[0], _findings(reading), ticket)
    return Answer(message, (await game.store.read(invocation)).id)


async def keep_block(game: Game, invocation: Invocation, ticket: int) -> Answer:
    creatures = msgspec.json.decode(game.tickets.fetch(invocation, ticket).content, type=list[Creature])
    game.tickets.spend(invocation, ticket)
    return await game.act(invocation, templates.bring_in, creatures, [], {})


async def column_form(game: Game, invocation: Invocation, ticket: int, *, of_characters: bool) -> Answer:
    reading = await _read_sheet(
        game, invocation, game.tickets.fetch(invocation, ticket), "", of_characters=of_characters
    )
    return Answer(
        imports.column_form(reading.missing, reading.headers, ticket, of_characters), invocation.campaign
    )


async def with_columns(
    game: Game, invocation: Invocation, ticket: int, picked: Mapping[str, str], *, of_characters: bool
) -> Answer:
    file, columns = game.tickets.fetch(invocation, ticket), ", ".join(f"{k}={v}" for k, v in picked.items())
    named = invocation._replace(
        command=f"{'character' if of_characters else 'monster'} import", options=frozenset({"file"})
    )
    return await from_sheet(game, named, file, columns, of_characters=of_characters)


async def export_monsters(game: Game, invocation: Invocation) -> Answer:
    campaign = (await _as_gm(game, invocation)).campaign
    async with game.throttle.one_at_a_time(invocation.user, "file"):
        content = await asyncio.to_thread(
            writing.write, [saved for _, saved in sorted(campaign.templates.items())]
        )
    return Answer(notices.with_file(imports.exported(len(campaign.templates)), File("monsters.csv", content)))


def export_character(caller: Caller, target: str | None) -> Message:
    creature = characters.character(caller, target)
    content = veterans.write(creature, Reader(caller.campaign, gm=False).known)
    text = "`/character import` brings this character into any campaign, with abilities and saga."
    return notices.with_file(text, File(f"{file_name(creature.name, 'character')}.json", content))


async def import_characters(
    game: Game, invocation: Invocation, upload: Upload, columns: str | None
) -> Answer:
    await game.store.read(invocation)
    file = await upload(sizes.FILE_BYTES)
    if not file.name.lower().endswith(".json"):
        return await from_sheet(game, invocation, file, columns or "", of_characters=True)
    async with game.throttle.off_the_loop(invocation.user):
        traveller = await asyncio.to_thread(veterans.read, file.content)
    return await game.act(invocation, characters.bring_in, [traveller])
