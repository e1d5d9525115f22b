"""PROGRAM COMMANDS...: gives gdb the commands, with the program stopped under qemu."""

import os
import subprocess
import sys
import tempfile
import time

program, *commands = sys.argv[1:]
with tempfile.TemporaryDirectory() as folder:
    socket = f"{folder}/stub"
    with subprocess.Popen(["qemu-arm", "-g", socket, program]) as qemu:
        try:
            while not os.path.exists(socket) and qemu.poll() is None:
                time.sleep(0.01)
            script = [f"--eval-command={line}" for line in (f"target remote {socket}", *commands)]
            subprocess.run(["gdb-multiarch", "--batch", "--nx", *script, program], check=True)
        finally:
            qemu.kill()
