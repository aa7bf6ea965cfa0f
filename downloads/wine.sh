#!/usr/bin/env bash
# Windows on a Debian machine, by way of Wine. It needs uv and micromamba, and these packages:
#   wine wine64 nsis binutils-mingw-w64-x86-64 xvfb xdotool imagemagick
#
#   downloads/wine.sh build            the installer and the zip, in dist/
#   downloads/wine.sh test [ARGS...]   the test suite, under a Python for Windows
#   downloads/wine.sh prefix FOLDER    a fresh prefix, as downloads/rehearse.py wants
set -euo pipefail
cd "$(dirname "$0")/.."
tools=${COVERDISK_WINE:-$PWD/dist/wine}
export WINEDEBUG=-all

fetch_python() {
    [ -d "$tools/python" ] && return
    micromamba create -y -q -p "$tools/python" --platform win-64 --override-channels -c conda-forge python=3.11
    rm -rf "${tools:?}"/python/{lib,bin} # to Windows, lib and Lib are one folder
}

install_project() {
    uv build -q --wheel -o "$tools/wheel" --clear
    uv pip install -q --python-platform windows --python-version 3.11 --constraints .ci/constraints.txt \
        --target "$tools/python/Lib/site-packages" --reinstall-package coverdisk \
        "$tools"/wheel/*.whl distributed hypothesis pandas psutil pytest pytest-xdist --group downloads
}

# Wine 8 lacks two things that Windows has. Both go into the prefix, and neither into the download.
make_prefix() {
    export WINEPREFIX=$1
    [ -d "$WINEPREFIX" ] && return
    mkdir -p "$WINEPREFIX"
    # Never into a pipe, which Wine's services would hold open.
    {
        WINEDLLOVERRIDES="mscoree,mshtml=;winemenubuilder.exe=d" wineboot -i
        wine winecfg -v win10
        wine reg add 'HKCU\Software\Wine\DllOverrides' /v winemenubuilder.exe /d '' /f
        wine reg add 'HKCU\Software\Wine\DllOverrides' /v ucrtbase /d native,builtin /f
        wineserver -w
    } >/dev/null 2>&1
    local system=$WINEPREFIX/drive_c/windows/system32 mingw=x86_64-w64-mingw32
    cp "$tools/python/ucrtbase.dll" "$system" # NumPy needs its complex numbers
    # Wheels written in Rust need ProcessPrng. This one hands the job to RtlGenRandom.
    (
        cd "$tools"
        printf '%s\n' '.globl ProcessPrng' 'ProcessPrng:' 'jmp *__imp_SystemFunction036(%rip)' | $mingw-as -o prng.o
        printf '%s\n' 'LIBRARY advapi32.dll' EXPORTS SystemFunction036 >advapi.def
        $mingw-dlltool -d advapi.def -l advapi.a
        $mingw-ld --shared -e 0 --export-all-symbols prng.o advapi.a -o "$system/bcryptprimitives.dll"
    )
}

windows_python() {
    install_project
    make_prefix "$tools/prefix"
    wineserver -p || true
    trap 'wineserver -k' EXIT
    wineboot >/dev/null 2>&1
    # Python does not start if its output goes straight to a file of Linux's.
    env -u PYTHONPATH WINEPATH="$tools/python/Library/bin" wine "$tools/python/python.exe" "$@" </dev/null 2>&1 | cat
}

fetch_python
case ${1:-} in
build)
    windows_python -m downloads.build --only freeze
    python -m downloads.build --only pack --system win32
    ;;
test) windows_python -m pytest "${@:2}" ;;
prefix) make_prefix "$2" ;;
*)
    echo "say build, test or prefix" >&2
    exit 2
    ;;
esac
