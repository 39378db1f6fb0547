#!/usr/bin/env bash
# install_program.sh node|chromium: installs it, unless it is on PATH. The Makefile calls this.
set -euo pipefail

has() { command -v "$1" >/dev/null; }

has_node() {
  has npm && node -e 'const [a, b] = process.versions.node.split("."); process.exit(+(a * 100 + +b < 2019))'
}

has_chromium() { has chromium || has chromium-browser; }

apt_install() {
  local sudo=
  [ "$(id -u)" = 0 ] || sudo=sudo
  $sudo apt-get update -qq || true # it fails for any one stale source
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

install_node() {
  # In a shell that they have set up, these are functions, and a variable names the program.
  for conda in micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}"; do
    if has "$conda"; then
      "$conda" create -q -y -p "$PWD/.venv/node" --override-channels -c conda-forge nodejs=22
      return
    fi
  done
  if has brew; then brew install node; elif has apt-get; then apt_install nodejs npm; fi
}

case $1 in
  node)
    has_node || { echo "Installing Node." && install_node && hash -r; }
    has_node || { echo "The browser client needs Node 20.19 or later on PATH." && exit 1; }
    ;;
  chromium)
    has_chromium || ! has apt-get || { echo "Installing Chromium." && apt_install chromium chromium-headless-shell fonts-noto-cjk; }
    has_chromium || { echo "The browser tests need chromium on PATH." && exit 1; }
    ;;
esac >&2
