"""Prints a page of the manual, with what each `$ command` in a console block prints today."""

import re
import subprocess
import sys
from pathlib import Path

page = Path(sys.argv[1])


def refresh(block):
    command = ["bash", "-o", "pipefail", "-c", block[1]]
    done = subprocess.run(command, cwd=page.parent, check=True, stdout=subprocess.PIPE, text=True)
    return f"```console\n$ {block[1]}\n{done.stdout}```"


text, count = re.subn(r"```console\n\$ ([^\n]*)\n.*?```", refresh, page.read_text(), flags=re.S)
assert count, "the page shows no command"
print(text, end="")
