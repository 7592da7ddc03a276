# Grantline with its servers and its monitoring, on one machine. It needs five secrets in .env: see docs/deployment.md.

x-grantline: &grantline
  build: .
  read_only: true
  tmpfs: ["/tmp:exec,mode=1777"] # The compression library is unpacked there, and loaded.
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  mem_limit: 1g

x-settings: &settings
  GRANTLINE_DATABASE_URL: "postgres://grantline_service:${POSTGRES_SERVICE_PASSWORD:?set it in .env, as docs/deployment.md shows}@postgres:5432/grantline"
  GRANTLINE_KAFKA_BOOTSTRAP: kafka:19092
  GRANTLINE_LOG_FORMAT: json

x-role: &role
  <<: *grantline
  restart: unless-stopped
  stop_grace_period: 15s
  depends_on:
    service-role: {condition: service_completed_successfully}
    kafka: {condition: service_healthy}
  healthcheck:
    test: [CMD, curl, -fsS, "http://127.0.0.1:8081/readyz"]
    interval: 5s
    timeout: 10s
    start_period: 60s

services:
  postgres:
    image: postgres:18
    restart: unless-stopped
    command: [postgres, -c, shared_buffers=1GB, -c, max_wal_size=4GB, -c, max_connections=200]
    shm_size: 256m
    environment:
      POSTGRES_USER: grantline
      POSTGRES_PASSWORD: "${POSTGRES_PASSWORD:?set it in .env, as docs/deployment.md shows}"
    volumes: ["postgres:/var/lib/postgresql"]
    healthcheck:
      # Over TCP, because the first start runs a temporary server on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=grantline]
      interval: 5s
      start_period: 60s

  kafka:
    image: apache/kafka:4.1.0
    restart: unless-stopped
    ports: ["127.0.0.1:9092:9092"]
    environment:
      KAFKA_NODE_ID: "1"
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: INSIDE://:19092,HOST://:9092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:19092,HOST://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      # Any KAFKA_ variable discards the image's settings for a single broker, and Kafka's own defaults need three.
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: "1"
      KAFKA_SHARE_COORDINATOR_STATE_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_SHARE_COORDINATOR_STATE_TOPIC_MIN_ISR: "1"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: "0"
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    volumes: ["kafka:/var/lib/kafka/data"]
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-cluster.sh, cluster-id, --bootstrap-server, "kafka:19092"]
      interval: 15s
      timeout: 15s
      start_period: 60s

  # The role grantline owns the tables. Only these two steps get its password.
  migrate:
    <<: *grantline
    command: [migrate]
    environment:
      GRANTLINE_DATABASE_URL: "postgres://grantline:${POSTGRES_PASSWORD:?set it in .env, as docs/deployment.md shows}@postgres:5432/grantline"
    depends_on:
      postgres: {condition: service_healthy}

  service-role:
    image: postgres:18
    user: postgres
    command: [psql, --quiet, --file=/grantline/service-role.sql]
    environment:
      PGHOST: postgres
      PGUSER: grantline
      PGPASSWORD: "${POSTGRES_PASSWORD:?set it in .env, as docs/deployment.md shows}"
      SERVICE_ROLE: grantline_service
      SERVICE_PASSWORD: "${POSTGRES_SERVICE_PASSWORD:?set it in .env, as docs/deployment.md shows}"
    volumes: ["./ops/postgres:/grantline:ro"]
    depends_on:
      migrate: {condition: service_completed_successfully}

  intake:
    <<: *role
    command: [intake]
    ports: ["127.0.0.1:8080:8080"]
    environment:
      <<: *settings
      GRANTLINE_PLAYER_SECRET: "${GRANTLINE_PLAYER_SECRET:?set it in .env, as docs/deployment.md shows}"
      GRANTLINE_STAFF_SECRET: "${GRANTLINE_STAFF_SECRET:?set it in .env, as docs/deployment.md shows}"

  # Add more with: docker compose up --detach --scale worker=3
  worker:
    <<: *role
    command: [worker]
    environment: *settings

  prometheus:
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    ports: ["127.0.0.1:9090:9090"]
    volumes: ["./ops/monitoring:/etc/prometheus:ro", "prometheus:/prometheus"]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:9090/-/ready"]
      interval: 10s
      start_period: 60s

  grafana:
    image: grafana/grafana:12.1.0
    restart: unless-stopped
    ports: ["127.0.0.1:3000:3000"]
    environment:
      GF_SECURITY_ADMIN_PASSWORD: "${GRAFANA_PASSWORD:?set it in .env, as docs/deployment.md shows}"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/grantline.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    volumes:
      - ./ops/monitoring/grafana/datasource.yml:/etc/grafana/provisioning/datasources/grantline.yml:ro
      - ./ops/monitoring/grafana/provider.yml:/etc/grafana/provisioning/dashboards/grantline.yml:ro
      - ./ops/monitoring/grafana/dashboard.json:/etc/grafana/dashboards/grantline.json:ro
      - grafana:/var/lib/grafana
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:3000/api/health"]
      interval: 10s
      start_period: 60s

volumes:
  postgres:
  kafka:
  prometheus:
  grafana:
