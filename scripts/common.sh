# shellcheck shell=bash
# Sourced by the scripts. It stops them at the first failure, and moves to the project's root.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Makes sure of the Debian packages that the libraries need, and of those that are given. On Debian
# it installs the missing ones. Elsewhere it names them, and leaves it to CMake to find them.
require() {
  local package missing=()
  for package in g++ cmake ninja-build libabsl-dev libglm-dev libutf8proc-dev libyaml-cpp-dev \
    nlohmann-json3-dev "$@"; do
    if [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) != installed* ]]; then
      missing+=("$package")
    fi
  done
  if ((${#missing[@]} == 0)); then return; fi

  if ! grep -qsx 'ID=debian' /etc/os-release; then
    echo "This needs your system's equivalents of these Debian packages: ${missing[*]}" >&2
    return
  fi
  echo "Installing ${missing[*]}" >&2
  mkdir -p build
  (
    flock 9  # apt refuses a second caller, where it could wait.
    # One unreachable source fails the update, but need not fail the installation.
    as_root apt-get -qq update >&2 || true
    as_root apt-get -qq install --no-install-recommends "${missing[@]}" >&2
  ) 9>build/packages.lock
}

as_root() {
  if ((EUID == 0)); then
    DEBIAN_FRONTEND=noninteractive "$@"
  elif command -v sudo >/dev/null; then
    sudo env DEBIAN_FRONTEND=noninteractive "$@"
  else
    echo "There is no sudo. As root, run: $*" >&2
    return 1
  fi
}

# from_conda_forge FOLDER PACKAGE... installs them there, in place of what it holds.
from_conda_forge() {
  local folder=$1
  shift
  echo "Installing $folder from conda-forge" >&2
  rm -rf "$folder"
  micromamba create --quiet --yes --prefix "$PWD/$folder" \
    --override-channels --channel conda-forge "$@" >&2
}

# Makes sure of ONNX Runtime in build/onnxruntime, and of the Python packages that train its test
# models. Debian has no runtime, so it comes from conda-forge, where micromamba is present. Later
# releases there need a newer C++ library than Debian 12's.
require_onnx() {
  if [[ ! -e build/onnxruntime/lib/libonnxruntime.so ]]; then
    if ! command -v micromamba >/dev/null; then
      echo "Skipping goap::onnx and its tests: micromamba is needed to get ONNX Runtime." >&2
      return
    fi
    from_conda_forge build/onnxruntime --no-deps 'onnxruntime-cpp=1.16.3=*_4_cpu'
  fi
  require python3-numpy python3-onnx
}

cores() { echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}"; }

# build FOLDER [TARGET]... builds what has been configured there, one job to a core.
build() {
  local folder=$1
  shift
  cmake --build "$folder" --parallel "$(cores)" --target "${@:-all}"
}
