"""Start the app, or get it ready."""

import runpy
import sys
import webbrowser
from collections.abc import Iterable
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Annotated

import typer

import core
from core import limits
from core.cli.options import app
from core.cli.output import say
from core.engine.sharing.host import cores, memory_limit
from core.registry import NAMES, find_game

USUAL_PORTS = range(8501, 8511)  # Streamlit takes the first that is free


def app_script() -> Path:
    """Inside the package once installed; beside it in a checkout."""
    package = Path(core.__file__).parent
    return next(script for script in (package / "_app" / "app.py", package.parent / "app.py") if script.exists())


def running_app(host: str, ports: Iterable[int], base_path: str) -> str:
    """The address of a Playbench that was started in the same way. A browser keeps its work by address, so a second
    server on the next port would seem to have lost it all."""
    host, base = "localhost" if host in ("0.0.0.0", "::") else host, f"/{base_path.strip('/')}".rstrip("/")
    for port in ports:
        with closing(HTTPConnection(host, port, timeout=5)) as connection:
            try:
                connection.request("GET", f"{base}/live/")
                if b"Playbench</title>" in connection.getresponse().read(1000):
                    return f"http://{host}:{port}{base}/"
            except ConnectionRefusedError:
                break
            except (OSError, HTTPException):
                continue  # another program has the port
    return ""


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    host: Annotated[str, typer.Option(help="The address to listen on. 0.0.0.0 lets other machines in.")] = "127.0.0.1",
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="[default: 8501, or the next free one]")] = None,
    base_path: Annotated[str | None, typer.Option(help="Serve under this path, behind a reverse proxy.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the app in a browser.")] = True,
) -> None:
    """Playbench: a workbench for tabletop game designers. With no command, it starts the app."""
    if context.invoked_subcommand:
        return
    if running := running_app(host, [port] if port else USUAL_PORTS, base_path or ""):
        say(f"Playbench is already running, at {running}")
        if browser:
            webbrowser.open(running)
        return
    for limit in limits.ALL:
        limit.check(0)  # a host's typing mistake should stop the server now, not a visitor later
    cores()
    memory_limit()
    options = {
        "server.address": host,
        "server.port": port,
        "server.baseUrlPath": base_path and base_path.strip("/"),
        "server.headless": None if browser else "true",
        "server.maxUploadSize": -(-limits.UPLOAD_KB.most // 1000),
        "browser.gatherUsageStats": "false",
    }
    sys.argv = [
        "streamlit",
        "run",
        str(app_script()),
        *(f"--{name}={value}" for name, value in options.items() if value),
    ]
    runpy.run_module("streamlit", run_name="__main__")  # as `python -m streamlit` does


@app.command("compile")
def compile_ahead() -> None:
    """Compile every game and bot now, so that no visitor waits for it."""
    from core import language
    from core.engine.running.warming import compile_everything

    for name in NAMES:
        compile_everything(find_game(name))
        say(f"{name} is ready.")
    compile_everything(language.GAME)
    say("Designers' own games are ready.")
