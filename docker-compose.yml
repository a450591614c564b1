# `docker compose up` needs no settings. Set COOPRULES_DOMAIN for HTTPS: see docs/deploying.md.
name: cooprules

x-service: &service
  restart: unless-stopped
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: "3" }

x-app: &app
  <<: *service
  build: .
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes: ["data:/data", "secrets:/secrets:ro"]
  environment:
    DATABASE_URL: postgres://cooprules@postgres:5432/cooprules
    COOPRULES_DATABASE_PASSWORD_FILE: /secrets/postgres
    REDIS_URL: redis://redis:6379/0
    # Workers publish no port, so whatever reaches them comes through Caddy.
    COOPRULES_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fc00::/7
    COOPRULES_DOMAIN: ${COOPRULES_DOMAIN:-}
    COOPRULES_SECRET_KEY: ${COOPRULES_SECRET_KEY:-}
    COOPRULES_RATE_LIMIT_SCALE: ${COOPRULES_RATE_LIMIT_SCALE:-}
    COOPRULES_BOT_PACE: ${COOPRULES_BOT_PACE:-}
    COOPRULES_LOG_REQUESTS: ${COOPRULES_LOG_REQUESTS:-}
    EMAIL_URL: ${EMAIL_URL:-}
    EMAIL_FROM: ${EMAIL_FROM:-}

x-worker: &worker
  <<: *app
  command: [serve, --host, 0.0.0.0, --port, "8000", --workers, "${COOPRULES_PROCESSES:-1}"]
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_started }
  healthcheck:
    test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/readyz')"]
    interval: 5s
    timeout: 5s
    start_period: 60s

services:
  # Generates PostgreSQL's password on the first start.
  password:
    <<: *app
    restart: "no"
    environment: {}
    volumes: ["data:/data", "secrets:/secrets"]
    command: [generate_secret, /secrets/postgres]

  postgres:
    <<: *service
    image: postgres:15
    shm_size: 256m
    command: [postgres, -c, max_connections=300, -c, log_error_verbosity=terse, -c, log_min_error_statement=panic]
    environment:
      POSTGRES_USER: cooprules
      # As tested, and as SQLite sorts. A new image's C library cannot reorder the indexes.
      POSTGRES_INITDB_ARGS: --locale=C.UTF-8
      # The image reads it as root, before it changes user.
      POSTGRES_PASSWORD_FILE: /secrets/postgres
    volumes: ["postgres:/var/lib/postgresql/data", "secrets:/secrets:ro"]
    depends_on:
      password: { condition: service_completed_successfully }
    healthcheck:
      # Over TCP, which stays shut while the image sets up a new database.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, cooprules]
      interval: 2s
      start_period: 60s

  # It carries only hints that a room has moved, so it stores nothing.
  redis:
    <<: *service
    image: redis:7
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  migrate:
    <<: *app
    restart: "no"
    command: [migrate, --no-input]
    depends_on:
      postgres: { condition: service_healthy }

  worker1: *worker
  worker2: *worker

  caddy:
    <<: *service
    image: caddy:2
    ports:
      - "${COOPRULES_PORT:-80}:80"
      - "${COOPRULES_HTTPS_PORT:-443}:443"
      - "${COOPRULES_HTTPS_PORT:-443}:443/udp"
    environment:
      COOPRULES_SITE: "${COOPRULES_DOMAIN:-:80}"
      COOPRULES_WORKERS: worker1:8000 worker2:8000
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    depends_on:
      worker1: { condition: service_healthy }
      worker2: { condition: service_healthy }
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "80"]
      interval: 10s

volumes:
  data:
  secrets:
  postgres:
  certificates:
