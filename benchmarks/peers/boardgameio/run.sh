#!/usr/bin/env bash
# Benchmarks boardgame.io and prints one JSON line. Needs Linux and Node 18+.
# Usage: [PORT=18000] ./run.sh [memory|flatfile] [TABLES] [SECONDS] [THINK_MS]
set -euo pipefail
cd "$(dirname "$0")"

store=${1:-memory} tables=${2:-50} seconds=${3:-10} think_ms=${4:-0} port=${PORT:-18000}
[[ $store == memory || $store == flatfile ]] || { echo "unknown store: $store" >&2; exit 2; }
[[ -d node_modules ]] || npm install --no-package-lock --no-audit --no-fund >&2
export NODE_ENV=production

scratch=$(mktemp -d)
data_dir=
[[ $store == flatfile ]] && data_dir=$scratch/data
node server.js "$port" "$data_dir" >"$scratch/server.log" &
server_pid=$!
trap 'kill "$server_pid" 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT

until grep -qs ready "$scratch/server.log"; do
  kill -0 "$server_pid" # stop here if the server died while starting
  sleep 0.1
done
node drive.js "$port" "$server_pid" "$tables" "$seconds" "$think_ms"
