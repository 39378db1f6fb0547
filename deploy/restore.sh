#!/usr/bin/env bash
# deploy/restore.sh FILE: puts a backup into an empty data volume. It never overwrites data.
# deploy/restore.sh --check FILE: only says whether the backup can be restored.
set -euo pipefail
mode=restore
[ "${1-}" != --check ] || { mode=check; shift; }
[ $# = 1 ] || { echo "usage: deploy/restore.sh [--check] FILE" >&2; exit 2; }
[ -f "$1" ] || [ -p "$1" ] || { echo "$1 is not a file" >&2; exit 2; }
umask 077
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cat <"$1" >"$work/backup"
cd "$(dirname "$0")/.."

fail() { echo "$1" >&2; exit 1; }
once() { docker compose run --rm --no-deps -T --entrypoint sh "$1" -ec "$2"; }
sql() { docker compose exec -T database psql --quiet --set ON_ERROR_STOP=1 "$@"; }

check_backup() {
    local damaged="that file is not a whole backup, or it is from a newer Cardhall"
    # The first release's backups are of Redis alone.
    if head -c 5 "$work/backup" | grep -q REDIS; then
        mv "$work/backup" "$work/redis.rdb"
    else
        tar -xf "$work/backup" -C "$work" redis.rdb database.dump 2>/dev/null || fail "$damaged"
        once database 'pg_restore --file /dev/null' <"$work/database.dump" || fail "$damaged"
    fi
    once redis 'cat >/tmp/backup; redis-check-rdb /tmp/backup >/dev/null 2>&1' <"$work/redis.rdb" ||
        fail "$damaged"
}

# It is loaded under another name and then renamed, so that half a restore changes nothing.
restore_database() {
    docker compose up -d --wait database </dev/null
    sql postgres -c 'SET client_min_messages = warning' \
        -c 'DROP DATABASE IF EXISTS restoring' -c 'CREATE DATABASE restoring' </dev/null
    if [ -f "$work/database.dump" ]; then
        docker compose exec -T database pg_restore --exit-on-error --dbname restoring <"$work/database.dump"
    fi
    sql --set earlier="before_restore_$(date +%Y%m%d_%H%M%S)" <<'SQL'
SELECT count(*) = 0 AS was_empty FROM pg_tables WHERE schemaname = 'public' \gset
\connect postgres
BEGIN;
ALTER DATABASE cardhall RENAME TO :earlier;
ALTER DATABASE restoring RENAME TO cardhall;
COMMIT;
\if :was_empty
DROP DATABASE :earlier;
\else
\warn The earlier database is kept. To delete it: docker compose exec database dropdb :earlier
\endif
SQL
}

check_backup
if [ "$mode" = check ]; then
    grep -qF "{hall}" "$work/redis.rdb" || fail "that backup holds no Cardhall players"
    echo "The backup is whole." >&2
    exit
fi
once redis '[ ! -e /data/appendonlydir ] && [ ! -e /data/appendonly.aof ]' </dev/null ||
    fail "the data volume is not empty: see Backup and restore, in docs/operations.md"
restore_database
# Redis ignores dump.rdb when its append-only file is on, but loads a snapshot saved as that file.
once redis 'cat >/data/restoring; mv /data/restoring /data/appendonly.aof' <"$work/redis.rdb"
