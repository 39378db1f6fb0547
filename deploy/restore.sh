#!/bin/sh
# deploy/restore.sh FILE: puts a backup into an empty data volume. It never overwrites data.
set -eu
[ $# = 1 ] || { echo "usage: deploy/restore.sh FILE" >&2; exit 2; }
exec <"$1"
cd "$(dirname "$0")/.."
# With its append-only file on, Redis ignores dump.rdb. But that file may begin with a snapshot.
docker compose run --rm --no-deps -T redis sh -ec '
    if [ -e /data/appendonlydir ] || [ -e /data/appendonly.aof ]; then
        echo "the data volume is not empty: see Backup and restore, in docs/operations.md" >&2
        exit 1
    fi
    cat >/data/restoring
    if ! redis-check-rdb /data/restoring >/dev/null 2>&1; then
        rm /data/restoring
        echo "that file is not a whole backup" >&2
        exit 1
    fi
    mv /data/restoring /data/appendonly.aof'
