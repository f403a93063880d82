# shellcheck shell=bash
# Sourced after common.sh by the scripts that need Node.js.

# Makes sure of Node.js, and of the Debian packages that are given.
require_node() {
  local packages=("$@")
  command -v npm >/dev/null || packages+=(nodejs npm)
  require "${packages[@]}"
  local recent='const [a, b] = process.versions.node.split("."); process.exit(a * 100 + +b < 1818 ? 1 : 0)'
  if ! command -v npm >/dev/null || ! node -e "$recent"; then
    echo "The studio and the npm package are built with Node.js 18.18 or later, and npm." >&2
    exit 1
  fi
}

# install_node_packages FOLDER
install_node_packages() {
  if [[ ! $1/node_modules/.package-lock.json -nt $1/package-lock.json ]]; then
    (cd "$1" && npm ci --no-audit --no-fund --loglevel=error >&2)
  fi
}

require_chromium() {
  [[ -n ${CHROMIUM:-} ]] || command -v chromium >/dev/null || require chromium fonts-dejavu-core
}
