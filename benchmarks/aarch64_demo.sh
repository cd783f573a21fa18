#!/bin/sh
# Play a demo game on a Pi's processor, emulated: Debian's arm64 Python and aarch64 wheels under qemu-user.
#
#     benchmarks/aarch64_demo.sh SCRATCH_FOLDER [ARGUMENTS FOR demo]
#
# It needs Debian with qemu-user, and uv on the PATH. It installs nothing outside the scratch folder.
set -eu

project=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "${1:?name a scratch folder}"
scratch=$(cd "$1" && pwd)
shift
root=$scratch/root

arm_apt() {
    apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures::=arm64 -o Debug::NoLocking=1 \
        -o Dir::State="$scratch/apt" -o Dir::State::status="$scratch/apt/status" \
        -o Dir::Cache="$scratch/apt" "$@"
}

arm_python() {
    PYTHONHOME=$root/usr PYTHONPATH=$scratch/site MAUSGETRIXT_HOME=$scratch/home \
        qemu-aarch64 -L "$root" "$root/usr/bin/python3" "$@"
}

if [ ! -e "$root/unpacked" ]; then
    mkdir -p "$scratch/apt/lists/partial" "$scratch/apt/archives/partial" "$root"
    : >"$scratch/apt/status"
    arm_apt update
    arm_apt install --download-only --no-install-recommends -y python3 libstdc++6
    for package in "$scratch"/apt/archives/*.deb; do
        dpkg-deb -x "$package" "$root"
    done
    [ -e "$root/lib" ] || ln -s usr/lib "$root/lib" # since Trixie, packages leave this link to the installer
    : >"$root/unpacked"
fi

cd "$scratch" # away from the checkout, so that the installed copy runs
version=$(arm_python -c 'import sys; print("%d.%d" % sys.version_info[:2])')
rm -rf "$scratch/wheel"
cp "$project/constraints.txt" .
uv build -q --wheel --build-constraints constraints.txt --out-dir "$scratch/wheel" "$project"
uv pip install -q -c constraints.txt --target "$scratch/site" --python-version "$version" --only-binary :all: \
    --python-platform aarch64-manylinux_2_36 --reinstall-package mausgetrixt-companion "$scratch"/wheel/*.whl

arm_python -c 'import platform; print("Python", platform.python_version(), "on", platform.machine())'
BLINKA_FORCEBOARD=RASPBERRY_PI_5 BLINKA_FORCECHIP=BCM2XXX arm_python -c \
    'import adafruit_mcp230xx.mcp23017, aiohttp, lgpio, miniaudio; print("The compiled libraries load.")'
arm_python -m mausgetrixt_hw demo --fast "$@"
