# shellcheck shell=bash
# Sourced by the scripts beside it. Nothing here changes the current folder or writes to standard output.

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd -P)
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

build_packages=(g++ cmake ninja-build ccache libeigen3-dev libspectra-dev libsuitesparse-dev libmetis-dev
  libopenblas-serial-dev libhdf5-dev libfmt-dev libcli11-dev nlohmann-json3-dev)
# shellcheck disable=SC2034 # read by the scripts that source this file
test_packages=("${build_packages[@]}" doctest-dev python3-h5py python3-numpy python3-jsonschema
  python3-matplotlib python3-pytest time)

# die MESSAGE: stops the script.
die() {
  printf '%s: %s\n' "${0##*/}" "$*" >&2
  exit 1
}

# need_packages PACKAGE...: installs those Debian packages that are missing.
need_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "${0##*/}: no apt-get here, so nothing is installed for you. On Debian 12 this needs: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    if ! grep -qx installed < <(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null); then
      missing+=("$package")
    fi
  done
  ((${#missing[@]})) || return 0

  local advice="as root, run: apt-get update && apt-get install ${missing[*]}"
  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "packages are missing and there is no sudo; $advice"
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}" >&2
  # One broken source fails the update, though the others may hold every package.
  "${as_root[@]}" apt-get -qq update >&2 </dev/null || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq install --no-install-recommends "${missing[@]}" >&2 </dev/null ||
    die "could not install the missing packages; $advice"
}

# configure FOLDER [CMAKE_OPTION...]
configure() {
  cmake -S "$root" -B "$1" -G Ninja --log-level=WARNING -DCMAKE_CXX_COMPILER_LAUNCHER=ccache "${@:2}" >&2
}

# compile FOLDER TARGET: says nothing when the target is up to date.
compile() {
  cmake --build "$1" --parallel "$jobs" --target "$2" |
    sed -u -e '/Re-checking globbed directories/d' -e '/^ninja: no work to do/d' >&2
}

# lock FOLDER: waits until no other script builds there. The lock is descriptor 9.
lock() {
  mkdir -p -- "$1"
  exec 9>"$1/.lock"
  flock 9
}
