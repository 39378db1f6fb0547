#!/usr/bin/env bash
# healthcheck PATH PATTERN: succeeds if that page of the container's metrics port has such a line.
# The images have no curl, and starting Python every few seconds would cost more than an idle server.
set -eu
exec 3<>/dev/tcp/127.0.0.1/9100
printf 'GET %s HTTP/1.0\r\n\r\n' "$1" >&3
grep -c "$2" <&3
