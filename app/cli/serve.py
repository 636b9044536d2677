"""The command that starts the web app."""

from pathlib import Path
from typing import Annotated

import typer

from workings.cli.terminal import tell


def serve(
    folder: Annotated[
        Path | None,
        typer.Argument(metavar="[COURSE]", help="Without one, only practice is served.", show_default=False),
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="The address to listen on.")] = "127.0.0.1",
    public_url: Annotated[
        str, typer.Option(metavar="URL", help="What people type to reach it, such as https://hw.example.edu.")
    ] = "",
    new_login: Annotated[
        bool, typer.Option("--new-login", help="Print a link that sets an instructor's password.")
    ] = False,
) -> None:
    """Start the web app, where students practise and submit, and staff mark and run the class."""
    from workings.web.server import run

    run(folder, host, port, public_url, new_login, tell)
