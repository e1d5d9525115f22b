"""Prints a page of the manual, with what each `$ command` in a console block prints today.

The commands run in the folder that is named after the page, or else in the page's own.
"""

import re
import subprocess
import sys
from pathlib import Path

page = Path(sys.argv[1])
folder = sys.argv[2] if len(sys.argv) > 2 else page.parent


def transcribe(line):
    command = ["bash", "-o", "pipefail", "-c", line]
    printed = subprocess.check_output(command, cwd=folder, stdin=subprocess.DEVNULL, text=True)
    return f"$ {line}\n{printed}"


def refresh(block):
    lines = re.findall(r"(?m)^\$ (.*)", block[1])
    return f"```console\n{''.join(map(transcribe, lines))}```"


text, count = re.subn(r"```console\n(\$ .*?)```", refresh, page.read_text(), flags=re.S)
assert count, "the page shows no command"
print(text, end="")
