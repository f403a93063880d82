# shellcheck shell=bash
# Sourced by the studio's scripts, after common.sh.

in_studio() { (cd tools/studio && "$@"); }

# Makes sure of Node.js, and of the server's packages and those that are given.
require_studio() {
  local packages=(libcli11-dev libbenchmark-dev libcpp-httplib-dev pkg-config)
  command -v npm >/dev/null || packages+=(nodejs npm)
  require "${packages[@]}" "$@"
  local recent='const [a, b] = process.versions.node.split("."); process.exit(a * 100 + +b < 1818 ? 1 : 0)'
  if ! command -v npm >/dev/null || ! node -e "$recent"; then
    echo "The studio is built with Node.js 18.18 or later, and npm. Nothing else needs them." >&2
    exit 1
  fi
}

install_page_packages() {
  if [[ ! tools/studio/node_modules/.package-lock.json -nt tools/studio/package-lock.json ]]; then
    in_studio npm ci --no-audit --no-fund --loglevel=error >&2
  fi
}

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
