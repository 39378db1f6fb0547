#!/usr/bin/env bash
# install_program.sh node|chromium|postgres|haproxy|promtool: installs it, unless it is on PATH.
# The Makefile calls this.
# install_program.sh python VERSION FOLDER: makes an environment there with that version of Python.
set -euo pipefail

has() { command -v "$1" >/dev/null; }

has_node() {
  has npm && node -e 'const [a, b] = process.versions.node.split("."); process.exit(+(a * 100 + +b < 2019))'
}

has_chromium() { has chromium || has chromium-browser; }

# tests/support/postgres.py looks in the same places.
has_postgres() {
  has .venv/postgres/bin/initdb || has initdb || compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null
}

# tests/support/gateway.py looks in the same places.
has_haproxy() { has haproxy || has /usr/sbin/haproxy; }

# tests/alerts looks in the same places.
has_promtool() { has .venv/promtool/usr/bin/promtool || has promtool; }

# conda-forge's Prometheus lacks it, and installing Debian's would start a server. So it is unpacked.
unpack_promtool() (
  mkdir -p .venv/promtool && cd .venv/promtool
  apt_update
  apt-get download -qq promtool 2>/dev/null || apt-get download -qq prometheus # older releases have one package
  dpkg-deb --fsys-tarfile ./*.deb | tar -x ./usr/bin/promtool
  rm ./*.deb
)

as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

apt_update() { as_root apt-get update -qq || true; } # it fails for any one stale source

apt_install() {
  apt_update
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

# In a shell that they have set up, these are functions, and a variable names the program.
conda=$(for each in micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}"; do
  ! has "$each" || { echo "$each" && break; }
done)

conda_create() { "$conda" create -q -y -p "$PWD/$1" --override-channels -c conda-forge "${@:2}"; }

# install FOLDER CONDA_PACKAGE BREW_PACKAGE APT_PACKAGE...
install() {
  if [ "$conda" ]; then
    conda_create ".venv/$1" "$2"
  elif has brew; then
    brew install "$3" && brew link --force "$3"
  elif has apt-get; then
    apt_install "${@:4}"
  fi
}

case $1 in
  node)
    has_node || { echo "Installing Node." && install node nodejs=22 node nodejs npm && hash -r; }
    has_node || { echo "The browser client needs Node 20.19 or later on PATH." && exit 1; }
    ;;
  postgres)
    has_postgres || { echo "Installing PostgreSQL." && install postgres postgresql=17 postgresql@17 postgresql && hash -r; }
    has_postgres || { echo "The tests need PostgreSQL's initdb on PATH." && exit 1; }
    ;;
  chromium)
    has_chromium || ! has apt-get || { echo "Installing Chromium." && apt_install chromium chromium-headless-shell fonts-noto-cjk; }
    has_chromium || { echo "The browser tests need chromium on PATH." && exit 1; }
    ;;
  haproxy)
    has_haproxy || ! has apt-get || { echo "Installing HAProxy." && apt_install haproxy; }
    has_haproxy || ! has brew || brew install haproxy
    has_haproxy || { echo "The gateway needs HAProxy 2.6 or later on PATH." && exit 1; }
    ;;
  promtool)
    has_promtool || ! has apt-get || { echo "Installing promtool." && unpack_promtool; }
    has_promtool || ! has brew || brew install prometheus
    has_promtool || { echo "The tests of the alerts need promtool on PATH." && exit 1; }
    ;;
  python)
    if "python$2" -c '' 2>/dev/null; then
      "python$2" -m venv "$3"
    elif [ "$conda" ]; then
      echo "Installing Python $2." && conda_create "$3" "python=$2" pip
    else
      echo "This needs python$2, or micromamba to install it, on PATH." && exit 1
    fi
    ;;
esac >&2
