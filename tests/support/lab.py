"""A real JupyterLab, for tests in a browser."""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager


@contextmanager
def jupyter_lab(folder):
    """On a free loopback port, with settings of its own and nothing fetched from outside."""
    private = {
        name: str(folder / ".private") for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    }
    options = [
        "--no-browser", "--ip=127.0.0.1", "--port=0", "--allow-root", "--core-mode", "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]  # fmt: skip
    command = [sys.executable, "-m", "jupyterlab", *options]
    output, announcement = folder / ".log", re.compile(r"(http://127\S+/lab)(\?token=\w+)\n")
    with output.open("w") as log:
        process = subprocess.Popen(command, cwd=folder, env=os.environ | private, stdout=log, stderr=log)
    try:
        while not (found := announcement.search(text := output.read_text())):
            assert process.poll() is None, text
            time.sleep(0.2)
        yield f"{found[1]}/tree/hw.ipynb{found[2]}"
    finally:
        process.terminate()
        process.wait()
