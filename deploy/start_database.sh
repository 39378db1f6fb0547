#!/bin/sh
# Starts PostgreSQL under compose. The image sets the password only when it makes the database,
# so it is set again here, in case the secret has been replaced.
set -eu
if [ -s "$PGDATA/PG_VERSION" ]; then
    postgres --single -c log_min_error_statement=panic postgres >/dev/null <<SQL
ALTER ROLE $POSTGRES_USER PASSWORD '$(cat "$POSTGRES_PASSWORD_FILE")'
SQL
fi
exec docker-entrypoint.sh postgres
