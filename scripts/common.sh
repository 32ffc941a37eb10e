# shellcheck shell=bash
# What the scripts share. Sourcing it moves to the top of the checkout.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

build_packages=(g++ cmake ninja-build bison python3 spirv-headers spirv-tools libfast-float-dev libutfcpp-dev
                nlohmann-json3-dev)
test_packages=(libgtest-dev git make pkg-config file libvulkan-dev mesa-vulkan-drivers neovim)

# Installs those of the Debian packages that are missing. Elsewhere, CMake says what it cannot find.
install_packages() {
    command -v dpkg-query >/dev/null || return 0
    local missing=() as_root=() package
    for package in "$@"; do
        [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}"
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Configures build/ for release, with the generator that it already has. Arguments go to CMake.
# The flags are the release preset's; docs/building.md gives the reasons for them.
configure() {
    local generator=()
    [[ -f build/CMakeCache.txt ]] || ! command -v ninja >/dev/null || generator=(-G Ninja)
    cmake -S . -B build "${generator[@]}" -DCMAKE_BUILD_TYPE=Release -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
        -DCMAKE_CXX_FLAGS_RELEASE="-O2 -DNDEBUG -fno-tree-vectorize" "$@"
}

# CMake reads this when it first configures a folder.
! command -v ccache >/dev/null || export CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER-ccache}

jobs=$(getconf _NPROCESSORS_ONLN)
