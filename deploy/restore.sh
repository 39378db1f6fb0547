#!/bin/sh
# deploy/restore.sh FILE: puts a backup into an empty data volume. It never overwrites data.
# deploy/restore.sh --check FILE: only says whether the backup can be restored.
set -eu
mode=restore
[ "${1-}" != --check ] || { mode=check; shift; }
[ $# = 1 ] || { echo "usage: deploy/restore.sh [--check] FILE" >&2; exit 2; }
[ -f "$1" ] || [ -p "$1" ] || { echo "$1 is not a file" >&2; exit 2; }
exec <"$1"
cd "$(dirname "$0")/.."
# Redis ignores dump.rdb when its append-only file is on, but loads a snapshot saved as that file.
docker compose run --rm --no-deps -T redis sh -ec '
    fail() { echo "$1" >&2; exit 1; }
    cat >/tmp/backup
    redis-check-rdb /tmp/backup >/dev/null 2>&1 ||
        fail "that file is not a whole backup, or it is from a newer Redis"
    if [ "$1" = check ]; then
        grep -qF "{hall}" /tmp/backup || fail "that backup holds no Cardhall players"
        echo "The backup is whole." >&2
        exit
    fi
    [ ! -e /data/appendonlydir ] && [ ! -e /data/appendonly.aof ] ||
        fail "the data volume is not empty: see Backup and restore, in docs/operations.md"
    cp /tmp/backup /data/restoring
    mv /data/restoring /data/appendonly.aof' restore "$mode"
