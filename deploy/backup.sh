#!/usr/bin/env bash
# deploy/backup.sh FILE: saves Redis and the database, in agreement, while the server runs.
set -euo pipefail
[ $# = 1 ] || { echo "usage: deploy/backup.sh FILE" >&2; exit 2; }
umask 077
root=$(dirname "$0")/..
work=$(mktemp -d -- "$1.partial.XXXXXX")
trap 'rm -rf -- "$work"' EXIT

inside() { (cd "$root" && docker compose exec -T "$@"); }

save_redis() {
    inside redis sh -ec '
        snapshot=$(mktemp)
        trap "rm -f $snapshot" EXIT
        REDISCLI_AUTH=$(cat /secrets/redis/password) redis-cli --rdb "$snapshot" >&2
        redis-check-rdb "$snapshot" >/dev/null
        cat "$snapshot"' </dev/null
}

# Makes writes wait until the session ends, and then prints a line. To the servers that is a
# database that is down, so any moment of Redis meanwhile agrees with it.
lock_database() {
    cat <<'SQL'
SET deadlock_timeout = '1h'; -- so that a deadlock undoes a server's write, which is tried again
BEGIN;
SELECT format('LOCK %I IN SHARE MODE', tablename) FROM pg_tables WHERE schemaname = 'public' \gexec
\echo locked
SQL
}

mkfifo "$work/commands"
inside database psql --quiet --tuples-only --set ON_ERROR_STOP=1 <"$work/commands" | {
    lock_database >&3
    read -r _ || { echo "The database can't be reached, so nothing was saved." >&2; exit 1; }
    save_redis >"$work/redis.rdb"
    # pg_dump has fixed its view of the data by the time that its first byte comes.
    inside database pg_dump --format custom </dev/null |
        { dd bs=1 count=1 2>/dev/null; echo '\quit' >&3; cat; } >"$work/database.dump"
} 3>"$work/commands"
tar -cf - -C "$work" redis.rdb database.dump >"$work/backup"
mv -- "$work/backup" "$1"
