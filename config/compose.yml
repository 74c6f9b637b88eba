# Two nodes with PostgreSQL, Redis and S3, behind nginx. docs/deployment.md has the steps.
# No secret has a default: put each in config/.env, in letters and digits.
name: themekeep

x-node: &node
  build: ..
  restart: unless-stopped
  # Longer than lock_wait, so that what is queued gets its answer.
  stop_grace_period: 30s
  environment:
    THEMEKEEP_PUBLIC_URL: ${PUBLIC_URL:?set PUBLIC_URL to the address that operators use}
    THEMEKEEP_DATABASE_URL: postgres://themekeep:${POSTGRES_PASSWORD:?}@postgres/themekeep
    THEMEKEEP_REDIS_URL: redis://:${REDIS_PASSWORD:?}@redis
    THEMEKEEP_STORAGE_URL: s3://themekeep
    THEMEKEEP_LOG_FORMAT: json
    AWS_ENDPOINT: http://s3:8333
    AWS_ALLOW_HTTP: "true"
    AWS_ACCESS_KEY_ID: themekeep
    AWS_SECRET_ACCESS_KEY: ${S3_SECRET:?}
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }
    s3: { condition: service_healthy }

services:
  node-1: *node
  node-2: *node

  proxy:
    image: nginx:1.28-alpine
    restart: unless-stopped
    # On loopback, since it has no certificate yet.
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["./nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
    depends_on:
      node-1: { condition: service_healthy, restart: true }
      node-2: { condition: service_healthy, restart: true }

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: themekeep
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=themekeep"]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    # Nothing in Redis needs to outlast it.
    command: ["redis-server", "--save", "", "--requirepass", "${REDIS_PASSWORD:?}"]

  s3:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    # Only the S3 port asks for keys, so the others stay on the container's loopback.
    command: >-
      server -dir=/data -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.peers=none -master.telemetry=false
      -master.volumeSizeLimitMB=1024 -volume.max=0 -s3 -s3.ip.bind=0.0.0.0 -s3.port.iceberg=0
    environment:
      AWS_ACCESS_KEY_ID: themekeep
      AWS_SECRET_ACCESS_KEY: ${S3_SECRET:?}
    volumes: ["s3:/data"]
    healthcheck:
      test: ["CMD", "wget", "--quiet", "--output-document=-", "http://127.0.0.1:8333/healthz"]
      interval: 5s
      start_period: 60s

volumes:
  postgres:
  s3:
