#!/bin/sh
# deploy/check.sh: checks the settings in .env and in the shell. A running server is left alone.
set -eu
[ $# = 0 ] || { echo "usage: deploy/check.sh" >&2; exit 2; }
cd "$(dirname "$0")/.."
# Compose passes on only the shell's variables that it knows, so a mistyped one must be named.
for name in $(awk 'BEGIN { for (name in ENVIRON) if (toupper(name) ~ /^CA[A-Z0-9_]*$/) print name }'); do
    set -- "$@" -e "$name"
done
docker compose run --rm --no-deps -T "$@" secrets sh -c 'make-secrets && python -m cardhall_local.check_compose' </dev/null
docker compose run --rm --no-deps -T gateway -c </dev/null >/dev/null # loads the certificate and key
echo "The settings are valid." >&2
