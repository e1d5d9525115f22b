#!/bin/bash
# Follows the named tutorials with the toolchain under the prefix $1, in the current folder.
set -euo pipefail
docs="$1/share/doc/trellis/docs"
export PATH="$1/bin:$PATH" PKG_CONFIG_PATH="$1/lib/pkgconfig" CMAKE_PREFIX_PATH="$1"
shift
for name; do
  cp -r "$docs/examples" "$name"
  python3 "$(dirname "$0")/../../Tools/Inputs/transcripts.py" "$docs/tutorials/$name.md" "$name" |
    diff - "$docs/tutorials/$name.md"
  rm -r "$name"
done
