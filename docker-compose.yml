# A whole server: `docker compose up -d --wait`. The manual is docs/operations.md.
name: cardhall

x-long-running: &long-running
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: "3" }

x-image: &image
  image: ${COMPOSE_PROJECT_NAME:-cardhall}:local
  pull_policy: never
  read_only: true
  cap_drop: [ALL]

x-python: &python
  <<: [*long-running, *image]
  init: true
  tmpfs: [/tmp]

# A setting with no value here is taken from the shell or from .env, if it is set there.
x-server-settings: &server-settings
  CARDHALL_SECRETS_DIR: /secrets/servers
  CARDHALL_BEHIND_GATEWAY: "true"
  CARDHALL_HEARTBEAT_SECONDS:
  CARDHALL_INTERNAL_SECRET:
  CARDHALL_LOG_LEVEL:
  CARDHALL_RECORD_DAYS:
  CARDHALL_REDIS_URL:
  CARDHALL_REQUESTS_PER_SECOND:
  CARDHALL_STREAMS_PER_PLAYER:
  CARDHALL_TOKEN_IDLE_DAYS:

x-redis-health: &redis-health
  test: REDISCLI_AUTH=$$(cat /secrets/*/password) redis-cli ping | grep -q PONG
  interval: 10s
  timeout: 3s
  start_period: 5m

services:
  gateway:
    <<: *long-running
    image: haproxy:2.6
    entrypoint: [haproxy, -db, -f, /etc/cardhall/haproxy.cfg]
    init: true
    stop_signal: SIGTERM # a soft stop would wait for every match to end; clients reconnect
    user: root
    read_only: true
    cap_drop: [ALL]
    cap_add: [DAC_OVERRIDE, SETGID, SETUID]
    ports: ["${CARDHALL_PORT:-50051}:50051"]
    environment:
      CARDHALL_TLS_CERT:
      CARDHALL_TLS_KEY:
    volumes:
      - ./deploy:/etc/cardhall:ro
      - web-socket:/run/cardhall
      - type: bind
        source: ${CARDHALL_TLS_CERT:-/dev/null}
        target: /tls/cardhall.pem
        read_only: true
        bind: { create_host_path: false }
      - type: bind
        source: ${CARDHALL_TLS_KEY:-/dev/null}
        target: /tls/cardhall.pem.key
        read_only: true
        bind: { create_host_path: false }
    networks: [services, bots, web]
    depends_on: [engine, matchmaker, web]
    healthcheck:
      test: [CMD, bash, /etc/cardhall/healthcheck.sh, /alive, "^HTTP/1.. 200"]
      interval: 10s
      timeout: 3s
      start_period: 60s
    mem_limit: ${CARDHALL_GATEWAY_MEMORY:-1g}

  engine:
    <<: *python
    command: [python, -m, cardhall_engine]
    environment: &engine-settings
      <<: *server-settings
      CARDHALL_ABANDON_DAYS:
      CARDHALL_ABSENT_SECONDS:
      CARDHALL_BOT_LEVELS:
      CARDHALL_BOT_PAUSE_MS:
      CARDHALL_BROKER_URL:
      CARDHALL_GATEWAY_HEALTH_URL: http://gateway:9100/alive
      CARDHALL_SEAT_SECONDS:
      CARDHALL_TURN_SECONDS:
    volumes: ["server-secrets:/secrets/servers:ro"]
    networks: [services, state]
    depends_on: [redis, broker]
    mem_limit: ${CARDHALL_ENGINE_MEMORY:-1g}

  matchmaker:
    <<: *python
    # `docker compose restart` would start it even though the check of its settings had failed.
    command: [sh, -c, "! cat /secrets/servers/refusal 2>/dev/null && exec python -m cardhall_matchmaker"]
    environment: &matchmaker-settings
      <<: *server-settings
      CARDHALL_ENGINE_ADDRESS: engine:50051
      CARDHALL_ADMIN_SECRET:
      CARDHALL_CODE_TRIES:
      CARDHALL_DATABASE_URL:
      CARDHALL_GUESTS_PER_HOUR:
      CARDHALL_JOIN_PASSWORD:
      CARDHALL_LOBBIES_PER_PLAYER:
      CARDHALL_LOBBY_MINUTES:
      CARDHALL_OVERLOAD_MS:
      CARDHALL_PASSWORD_TRIES:
      CARDHALL_REVIEWS_PER_HOUR:
      CARDHALL_TABLES_PER_PLAYER:
      CARDHALL_TICKET_SECONDS:
      CARDHALL_WEB_URL: ${CARDHALL_WEB_URL:-/}
    volumes: ["server-secrets:/secrets/servers:ro"]
    networks: [services, state]
    depends_on:
      redis: { condition: service_started }
      database: { condition: service_started }
      secrets: { condition: service_completed_successfully }
    mem_limit: ${CARDHALL_MATCHMAKER_MEMORY:-512m}

  bots:
    <<: *python
    command: [python, -m, cardhall_bots.worker]
    environment: &bots-settings
      CARDHALL_SECRETS_DIR: /secrets/broker
      CARDHALL_ENGINE_ADDRESS: gateway:50052
      CARDHALL_WORKER_PROCESSES: ${CARDHALL_WORKER_PROCESSES:-2}
      CARDHALL_BOT_THINK_SECONDS:
      CARDHALL_BROKER_URL:
      CARDHALL_LOG_LEVEL:
    volumes: ["broker-secrets:/secrets/broker:ro"]
    networks: [bots]
    depends_on: [broker]
    mem_limit: ${CARDHALL_BOTS_MEMORY:-512m}

  web:
    <<: *python
    command: [python, -m, cardhall_web]
    environment: &web-settings
      CARDHALL_API_ADDRESS: unix:/run/cardhall/api.sock
      CARDHALL_BEHIND_GATEWAY: "true"
      CARDHALL_WEB_LISTEN: 0.0.0.0:8080
      CARDHALL_ALLOWED_ORIGINS:
      CARDHALL_LOG_LEVEL:
      CARDHALL_OVERLOAD_MS:
    volumes: ["web-socket:/run/cardhall:ro"]
    networks: [web]
    healthcheck:
      test: [CMD, healthcheck, /metrics, "^cardhall_web_up 1"]
    mem_limit: ${CARDHALL_WEB_MEMORY:-512m}

  redis:
    <<: *long-running
    image: redis:7-bookworm
    command: >-
      redis-server /secrets/redis/redis.conf --appendonly yes --appendfsync always --save ""
      --maxmemory ${CARDHALL_REDIS_MAXMEMORY:-1gb} --maxmemory-policy noeviction
      --repl-diskless-sync-delay 0
    volumes: ["data:/data", "redis-secrets:/secrets/redis:ro"]
    networks: [state]
    depends_on:
      secrets: { condition: service_completed_successfully }
    healthcheck: *redis-health
    # Twice maxmemory, since rewriting the append-only file may copy every page.
    mem_limit: ${CARDHALL_REDIS_MEMORY:-2g}

  database:
    <<: *long-running
    image: postgres:17-bookworm
    user: postgres
    cap_drop: [ALL]
    entrypoint: [sh, /etc/cardhall/start_database.sh]
    environment:
      POSTGRES_USER: cardhall
      POSTGRES_PASSWORD_FILE: /secrets/database/password
      PGUSER: cardhall
    volumes:
      - ./deploy:/etc/cardhall:ro
      - archive:/var/lib/postgresql/data
      - database-secrets:/secrets/database:ro
    networks: [state]
    depends_on:
      secrets: { condition: service_completed_successfully }
    healthcheck:
      # Over TCP, since the server that first sets the database up listens only on a socket.
      test: [CMD, pg_isready, --quiet, --host, 127.0.0.1]
      interval: 10s
      timeout: 3s
      start_period: 5m
    mem_limit: ${CARDHALL_DATABASE_MEMORY:-1g}

  broker:
    <<: *long-running
    image: redis:7-bookworm
    command: >-
      redis-server /secrets/broker/redis.conf --save ""
      --maxmemory 128mb --maxmemory-policy noeviction
    volumes: ["broker-secrets:/secrets/broker:ro"]
    tmpfs: [/data]
    networks: [services, bots]
    depends_on:
      secrets: { condition: service_completed_successfully }
    healthcheck: *redis-health
    mem_limit: 256m

  # Runs for a moment before the others. It makes any secret that is missing, and checks the settings.
  secrets:
    <<: *image
    build: .
    command: [sh, -c, make-secrets && python -m cardhall_local.check_compose --record]
    # All of .env, so that it sees a mistyped name too.
    env_file: [{ path: .env, required: false }]
    environment:
      <<: [*engine-settings, *matchmaker-settings, *bots-settings, *web-settings]
      # No service is given these, whatever .env says.
      CARDHALL_ENGINE_CA: ""
      CARDHALL_ENGINE_TLS: ""
      CARDHALL_METRICS_ADDRESS: ""
      # The check reads these too.
      CARDHALL_LISTEN: ${CARDHALL_LISTEN:-}
      CARDHALL_REDIS_MAXMEMORY:
      CARDHALL_SECRETS_DIR:
      CARDHALL_TLS_CERT:
      CARDHALL_TLS_KEY:
    volumes:
      - server-secrets:/secrets/servers
      - redis-secrets:/secrets/redis
      - database-secrets:/secrets/database
      - broker-secrets:/secrets/broker
    network_mode: none
    healthcheck: { disable: true }
    mem_limit: 256m

networks:
  services:
  state: { internal: true }
  bots: { internal: true }
  web: { internal: true }

volumes:
  data:
  archive:
  server-secrets:
  redis-secrets:
  database-secrets:
  broker-secrets:
  web-socket:
