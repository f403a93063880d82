# shellcheck shell=bash
# Sourced after common.sh by the scripts that build cmake/plugin, whose presets are the platforms.

# Those that Debian builds a plugin for.
# shellcheck disable=SC2034  # The scripts use it.
buildable_platforms=(linux-x64 linux-arm64 windows-x64)

# Makes sure of the sources of the libraries that are built in, unless the environment names them.
# It asks the machine's own Debian mirrors, with lists of its own, so that no setting has to change.
require_sources() (
  local sources=$PWD/build/plugin/sources
  if [[ -e $sources/complete || -n ${ABSEIL_SOURCE-} ]]; then return; fi
  if ! grep -qsx 'ID=debian' /etc/os-release; then
    echo "Set ABSEIL_SOURCE, UTF8PROC_SOURCE, YAML_CPP_SOURCE, GLM_SOURCE and JSON_SOURCE to" \
      "those libraries' sources." >&2
    exit 1
  fi
  require dpkg-dev
  rm -rf "$sources"
  mkdir -p "$sources"/{lists/partial,cache}
  cd "$sources" || exit
  mirrors() {
    # shellcheck disable=SC2016  # apt expands these.
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
      'Origin: Debian' 'Identifier: Packages' 'Component: main' | sort -u
  }
  [[ -n $(mirrors) ]] || as_root apt-get -qq update || true
  mirrors >debian.list
  apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/debian.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD/cache")
  "${apt[@]}" update
  for package in abseil utf8proc yaml-cpp glm nlohmann-json3 googletest cli11 recastnavigation; do
    "${apt[@]}" source "$package" >/dev/null
    mv "$package"-*/ "$package"
  done
  touch complete
)

# Makes sure of Emscripten. Debian's is too old for C++20's ranges.
require_emscripten() {
  if [[ ! -x build/emscripten/bin/emcc ]]; then
    if ! command -v micromamba >/dev/null; then
      echo "micromamba is needed to get Emscripten. Or set EMSDK and use the preset by hand." >&2
      exit 1
    fi
    from_conda_forge build/emscripten emscripten=4.0.9
  fi
  [[ -x build/binaryen/bin/wasm-opt ]] || from_conda_forge build/binaryen binaryen=121
  export EMSCRIPTEN=$PWD/build/emscripten/lib/emscripten-4.0.9
}

# configure_plugin PLATFORM [CMAKE OPTION]... installs its compiler, and configures build/plugin/PLATFORM.
configure_plugin() {
  local platform=$1
  shift
  case $platform in
    linux-arm64) require g++-aarch64-linux-gnu ;;
    linux-x86) require g++-i686-linux-gnu ;;
    windows-x64) require g++-mingw-w64-x86-64-posix ;;
    web) require_emscripten ;;
  esac
  require_sources
  cmake -S cmake/plugin --preset "$platform" --log-level=WARNING "$@" >/dev/null
}

# build_plugin PLATFORM leaves the library and the licenses in build/plugin/PLATFORM/dist.
build_plugin() {
  configure_plugin "$1"
  build "build/plugin/$1" dist
}
