# For docker-compose.yml, where a service's name resolves to each of its containers.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: grantline-intake
    dns_sd_configs:
      - {names: [intake], type: A, port: 8081, refresh_interval: 10s}
  - job_name: grantline-worker
    dns_sd_configs:
      - {names: [worker], type: A, port: 8081, refresh_interval: 10s}
