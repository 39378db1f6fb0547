#!/bin/sh
# deploy/backup.sh FILE: saves a snapshot of all players, ratings and tables, while the server runs.
set -eu
[ $# = 1 ] || { echo "usage: deploy/backup.sh FILE" >&2; exit 2; }
umask 077
exec 3>"$1.partial"
trap 'rm -f "$1.partial"' EXIT
(
    cd "$(dirname "$0")/.."
    docker compose exec -T redis sh -ec '
        snapshot=$(mktemp)
        trap "rm -f $snapshot" EXIT
        REDISCLI_AUTH=$(cat /secrets/redis/password) redis-cli --rdb "$snapshot" >&2
        redis-check-rdb "$snapshot" >/dev/null
        cat "$snapshot"' </dev/null >&3
)
mv "$1.partial" "$1"
