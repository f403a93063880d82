# shellcheck shell=bash
# Sourced by the studio's scripts, after common.sh.

# shellcheck source=scripts/node-common.sh
source scripts/node-common.sh

in_studio() { (cd tools/studio && "$@"); }

# Makes sure of Node.js, and of the server's packages and those that are given.
require_studio() { require_node libcli11-dev libbenchmark-dev libcpp-httplib-dev pkg-config "$@"; }

# build_studio PRESET [TARGET]... bundles the page, and builds the tool with the page inside it.
build_studio() {
  local preset=$1 page=$PWD/build/studio/index.html
  shift
  if [[ ! -e $page || -n $(find tools/studio -name node_modules -prune -o -newer "$page" -print) ]]; then
    in_studio npm run --silent build
  fi
  cmake --preset "$preset" --log-level=WARNING -DGOAP_STUDIO_PAGE="$page" >/dev/null
  build "build/$preset" goap "$@"
}
