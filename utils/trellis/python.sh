#!/bin/sh
# Runs a script with Python 3.11 or later, which a bare Debian 12 lacks and so gets.
set -e
if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2> /dev/null; then
  if ! grep -qsx VERSION_CODENAME=bookworm /etc/os-release; then
    echo "${1##*/}: error: this needs Debian 12, or Python 3.11 and LLVM 19 in /usr/lib/llvm-19" >&2
    exit 1
  fi
  apt="env DEBIAN_FRONTEND=noninteractive apt-get --quiet --yes"
  [ "$(id -u)" = 0 ] || apt="sudo $apt"
  $apt update
  $apt install --no-install-recommends python3
  exec /usr/bin/python3 "$@"
fi
exec python3 "$@"
