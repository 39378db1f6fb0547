# Alerts for a Cardhall server. They go by metrics' names alone, so any scrape job will do.
groups:
  - name: cardhall-capacity
    rules:
      - alert: CardhallRefusingTables
        expr: max_over_time(cardhall_overloaded[5m]) > 0
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} is overloaded, so new tables are being refused."
          action: If the machine is full, give it more cores. If not, add a replica of any service whose core is full, or workers if bots are late.

      - alert: CardhallLagging
        expr: >-
          rate(cardhall_lag_seconds_bucket{le="0.1"}[5m])
          / ignoring (le) rate(cardhall_lag_seconds_count[5m]) < 0.98
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} often finds the path of a move over 100 ms late."
          action: Overload is near. Look at the machine's CPU, and then at Redis's disk.

      - alert: CardhallMovesSlow
        expr: >-
          rate(cardhall_move_seconds_bucket{le="0.25"}[5m])
          / ignoring (le) rate(cardhall_move_seconds_count[5m]) < 0.99
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "Over 1% of moves at {{ $labels.instance }} take more than 250 ms to commit."
          action: Look at the engine's CPU, and then at Redis's disk.

      - alert: CardhallCoreFull
        expr: >-
          rate(process_cpu_seconds_total[2m]) > 0.8
          and on (instance) (cardhall_tables or cardhall_players or cardhall_web_up)
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} uses most of the one core that it can."
          action: Add a replica of that service.

      - alert: CardhallMachineFull
        expr: rate(cardhall_machine_idle_seconds_total[2m]) < 0.2
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "The machine that runs {{ $labels.instance }} is over 80% busy."
          action: Give it more cores, or move the bots' workers to another machine.

      - alert: CardhallBotsBehind
        expr: max(cardhall_oldest_bot_turn_seconds) > 2
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: "Players wait {{ $value | humanizeDuration }} for a bot's turn."
          action: Check that the workers and the broker are running, and add workers.

      - alert: CardhallRedisNearlyFull
        expr: max by (node) (cardhall_redis_memory_bytes / (cardhall_redis_max_memory_bytes > 0)) > 0.85
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "Redis is {{ $value | humanizePercentage }} full. When it is full, new tables are refused."
          action: Raise CARDHALL_REDIS_MAXMEMORY, and check that the archive is keeping up.

      - alert: CardhallGatewayNearlyFull
        expr: haproxy_process_current_connections / haproxy_process_max_connections > 0.8
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "The gateway has {{ $value | humanizePercentage }} of the connections that it can take."
          action: Raise fd-hard-limit in deploy/haproxy.cfg, and the container's limit on open files.

  - name: cardhall-faults
    rules:
      - alert: CardhallGatewayMissing
        expr: absent(haproxy_process_current_connections)
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: The gateway gives no metrics, so players probably can't connect.
          action: Read `docker compose logs gateway`.

      - alert: CardhallServiceDown
        expr: haproxy_backend_active_servers{proxy=~"engine|matchmaker|web"} == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "The gateway has no healthy replica of {{ $labels.proxy }}."
          action: "Read `docker compose logs {{ $labels.proxy }}`."

      - alert: CardhallRedisDown
        expr: cardhall_redis_up == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} can't reach Redis or, if it is a worker, the broker."
          action: Read `docker compose logs redis broker`.

      - alert: CardhallDatabaseDown
        expr: cardhall_database_up == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} can't use the database. Play goes on, but tournaments wait."
          action: Read `docker compose logs database`.

      - alert: CardhallArchiveBehind
        expr: max(cardhall_archive_backlog) > 1000
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value }} ended matches wait in Redis for the database."
          action: Check the database's disk, and read the matchmaker's log.

      # A series appears only with its first count, which increase() would miss.
      - alert: CardhallServerFault
        expr: >-
          cardhall_refusals_total{reason="SERVER_FAULT"}
          unless cardhall_refusals_total{reason="SERVER_FAULT"} offset 15m
          == cardhall_refusals_total{reason="SERVER_FAULT"}
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} has hit a bug."
          action: Find "call failed" in its log, and report it.
