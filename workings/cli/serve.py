"""The command that starts the web app."""

import gc
from pathlib import Path
from typing import Annotated

import typer

from workings.cli.options import Cluster
from workings.cli.terminal import tell


def serve(
    folder: Annotated[
        Path | None,
        typer.Argument(
            metavar="[COURSE]",
            help="A course, or a folder of courses. Without one, only practice is served.",
            show_default=False,
        ),
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="The address to listen on.")] = "127.0.0.1",
    public_url: Annotated[
        str,
        typer.Option(
            metavar="URL", help="What people type to reach it, such as https://hw.example.edu/stats."
        ),
    ] = "",
    new_login: Annotated[
        bool, typer.Option("--new-login", help="Print a link that sets an instructor's password.")
    ] = False,
    smtp: Annotated[
        str,
        typer.Option(
            metavar="URL",
            help="Send email through this server, such as smtp://USER@mail.example.edu:587. "
            "The password is read from WORKINGS_SMTP_PASSWORD.",
        ),
    ] = "",
    mail_from: Annotated[
        str, typer.Option(metavar="ADDRESS", help="The address that email comes from.")
    ] = "",
    smtp_token_url: Annotated[
        str,
        typer.Option(
            metavar="URL",
            help="Sign in to the mail server by OAuth 2, with tokens from here. Secrets are read from "
            "WORKINGS_SMTP_CLIENT_SECRET and, for Google, WORKINGS_SMTP_REFRESH_TOKEN.",
        ),
    ] = "",
    smtp_client_id: Annotated[str, typer.Option(metavar="ID", help="The client ID for OAuth 2.")] = "",
    suggest: Annotated[
        str,
        typer.Option(
            metavar="MODEL",
            help="Suggest marks for prose with this sentence model: a folder, "
            "or a name to download from the Hugging Face hub, such as Xenova/all-MiniLM-L6-v2.",
        ),
    ] = "",
    cluster: Cluster = "",
    visitors_run_code: Annotated[
        bool | None,
        typer.Option(
            "--visitors-run-code/--no-visitors-run-code",
            help="With no course: whether anyone may have their code run as they practise. "
            "The default is yes, unless there is a --public-url.",
            show_default=False,
        ),
    ] = None,
    backups: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER",
            help="With a folder of courses: where the nightly backups go, if not in its own .backups.",
            show_default=False,
        ),
    ] = None,
) -> None:
    """Start the web app, where students practise and submit, and staff mark and run the class."""
    from workings.platforms.smtp import mail_server
    from workings.web.server import run

    # A server collects more often than a command, so that each pause is short.
    gc.set_threshold(20_000)
    mail = mail_server(smtp, mail_from, smtp_token_url, smtp_client_id)
    run(folder, host, port, public_url, new_login, tell, mail, suggest, cluster, visitors_run_code, backups)
