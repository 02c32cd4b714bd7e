#!/bin/bash
# Runs the tests that depend on the system under Wine, with Python for Windows from conda-forge.
# It needs wine and micromamba on the path, and about 1.6 GB in .wine/. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."
bin=${BIN:-.venv/bin}
home=${WINE_HOME:-$PWD/.wine}
python=$home/python

for tool in wine micromamba; do
    command -v $tool >/dev/null || { echo "make test-windows needs $tool" >&2; exit 1; }
done

export WINEPREFIX=$home/prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
if [ ! -e "$home/ready" ]; then
    mkdir -p "$home"
    micromamba create --quiet -y -p "$python" -c conda-forge --platform win-64 python=3.11
    wine wineboot -i >/dev/null 2>&1
    wine winecfg -v win10
    touch "$home/ready"
fi
"$bin/python" -m uv pip install --quiet --reinstall-package passe-darmes \
    --python-platform x86_64-pc-windows-msvc --python-version 3.11 \
    --target "$python/Lib/site-packages" . pytest pytest-asyncio hypothesis colorama

# With Wine's own ucrtbase, numpy crashes and the tests of locks fail for no fault of ours.
export WINEDLLOVERRIDES='mscoree,mshtml=;ucrtbase=n,b;winedbg.exe='
export WINEPATH="Z:$python;Z:$python/Library/bin"
trap 'wineserver -k 2>/dev/null || true' EXIT  # this prefix's own, with whatever it still runs

[ $# -gt 0 ] || set -- tests/store tests/workspace tests/cli \
    tests/web/test_{address,links,listener,seat}.py
# Wine needs pipes on both sides: its console cannot stand in for a terminal.
wine "$python/python.exe" -m pytest -p no:cacheprovider "$@" </dev/null 2>&1 | cat
"$bin/python" -m tools.windows_fight wine "$python/python.exe"
