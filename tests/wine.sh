#!/usr/bin/env bash
# Runs the Windows build of vp on Linux. The arguments are Python's: tests/wine.sh -m pytest
# Needs wine (on Debian, the packages wine and wine64) and micromamba, and 1.8 GB in $WINE_DIR.
set -euo pipefail
cd "$(dirname "$0")/.."

dir=$(realpath -m "${WINE_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/vp-wine}")
version=3.11 # Python 3.12 aborts under Wine 8.
pip=("${PYTHON:-python3}" -m pip --quiet --disable-pip-version-check)
export WINEPREFIX=$dir/prefix WINEPATH="Z:$dir/py;Z:$dir/py/Library/bin" WINEDEBUG=-all LANG=C.UTF-8
# No prompts to install Mono or Gecko; and NumPy needs Microsoft's C library, not Wine's.
export WINEDLLOVERRIDES='mscoree,mshtml=;ucrtbase=n,b'
unset PYTHONDONTWRITEBYTECODE # Hundreds of processes would each compile every library.

# Python dies as it starts unless Wine gives it pipes.
python() { echo | wine "$dir/py/python.exe" "$@" 2>&1 | cat; }

if [[ ! -e $dir/py/python.exe ]]; then
    micromamba create --quiet --yes --root-prefix "$dir/mamba" --prefix "$dir/py" \
        --platform win-64 --channel conda-forge "python=$version"
fi
if [[ ! -e $WINEPREFIX ]]; then
    wineboot --init </dev/null
    wine winecfg -v win10 </dev/null
fi

rm -rf "$dir/dist"
"${pip[@]}" wheel --no-deps --wheel-dir "$dir/dist" .
wheel=$(echo "$dir"/dist/*.whl)

if ! cmp --silent pyproject.toml "$dir/pyproject.toml"; then
    # pip judges requirements by this system, so those that only Windows has are named here.
    "${pip[@]}" install --upgrade --no-compile --target "$dir/py/Lib/site-packages" \
        --platform win_amd64 --python-version "$version" --only-binary=:all: \
        "$wheel" colorama hypothesis pip pytest pytest-xdist
    cp pyproject.toml "$dir"
fi
# Only a pip that runs on Windows makes vp.exe.
python -m pip --quiet install --no-index --no-deps --force-reinstall --no-warn-script-location \
    "Z:$wheel"

python "$@"
