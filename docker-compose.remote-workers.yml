# Publishes the broker, for bot workers on other hosts:
#
#   docker compose -f docker-compose.yml -f docker-compose.remote-workers.yml up -d --wait
#
# It has a password but no TLS, and tasks hold the bots' cards, so keep it to a private network:
# CARDHALL_BROKER_PORT=10.0.0.5:6380 publishes it on that address alone.
services:
  broker:
    ports: ["${CARDHALL_BROKER_PORT:-6380}:6379"]
