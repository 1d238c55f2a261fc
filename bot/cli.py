"""The `warwounds` command."""

import argparse
import asyncio
import sys
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from bot import config, serve
from bot.storage import backups
from bot.storage.schema import Unusable

# From sysexits.h. A supervisor should try again after the first, and not after the second.
UNAVAILABLE = 69
MISCONFIGURED = 78


def _parser() -> argparse.ArgumentParser:
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument(
        "--config", type=Path, metavar="FILE", default=argparse.SUPPRESS, help="a TOML config file"
    )
    parser = argparse.ArgumentParser(
        "warwounds",
        description="A Discord bot that runs harm and healing for tabletop games.",
        parents=[common],
    )
    parser.add_argument("--version", action="version", version=f"warwounds {version('warwounds')}")
    commands = parser.add_subparsers(dest="command")
    commands.add_parser("run", parents=[common], help="run the bot (the default)")
    demo = commands.add_parser("demo", help="play a fight in a browser, with no token")
    demo.add_argument("--rules", choices=("wounds", "injuries"), default="wounds")
    demo.add_argument("--port", type=int, default=0, help="any free one unless set")
    demo.add_argument("--no-browser", action="store_true", help="only print the page's address")
    for name, purpose in (
        ("backup", "copy the database to a new file; safe while the bot runs"),
        ("restore", "put a backup in the database's place; stop the bot first"),
    ):
        commands.add_parser(name, parents=[common], help=purpose).add_argument(
            "file", type=Path, metavar="FILE"
        )
    return parser


def _run(settings: config.Config) -> None:
    token = config.token(settings)
    serve.set_up_logging(token)
    if sys.platform == "win32":
        asyncio.run(serve.serve(settings, token))
    else:
        import uvloop

        uvloop.run(serve.serve(settings, token))


def _demo(arguments: argparse.Namespace) -> None:
    if not find_spec("simcord"):
        raise config.BadConfig(
            "The demo needs its extra. In the checkout: uv run --extra demo warwounds demo"
        )
    from simcord import SetupError

    from bot import demo

    try:
        asyncio.run(demo.run(arguments.rules, arguments.port, open_browser=not arguments.no_browser))
    except SetupError as error:
        raise config.BadConfig(f"The demo can't start: {error}.") from None


def _dispatch(arguments: argparse.Namespace) -> None:
    if arguments.command == "demo":
        _demo(arguments)
        return
    settings = config.load(getattr(arguments, "config", None))
    if arguments.command == "backup":
        backups.back_up(settings.database, arguments.file)
        print(f"Backed up {settings.database} to {arguments.file}")
    elif arguments.command == "restore":
        aside = backups.restore(settings.database, arguments.file)
        print(
            f"Restored {settings.database}" + (f". The database it replaced is now {aside}" if aside else "")
        )
    else:
        _run(settings)


def main() -> int:
    try:
        _dispatch(_parser().parse_args())
    except (config.BadConfig, Unusable, serve.Unreachable) as error:
        print(f"warwounds: {error}", file=sys.stderr)
        return UNAVAILABLE if isinstance(error, serve.Unreachable) else MISCONFIGURED
    except (KeyboardInterrupt, EOFError):  # at the token's prompt
        return 130
    return 0
