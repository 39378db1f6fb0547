# For a Prometheus that is attached to the networks cardhall_services, cardhall_bots and cardhall_web.
global:
  scrape_interval: 10s
  evaluation_interval: 10s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: cardhall
    dns_sd_configs:
      - names: [gateway, engine, matchmaker, bots, web]
        type: A
        port: 9100
        refresh_interval: 10s
    relabel_configs:
      - source_labels: [__meta_dns_name]
        target_label: service
