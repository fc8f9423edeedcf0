# Three replicas behind nginx, with Redis for live games, on http://localhost:8080:
#   docker compose -f deploy/compose.yaml up --build
name: chess-service

services:
  chess:
    build:
      context: ..
    image: chess-service:1.2.0
    pull_policy: build
    depends_on:
      rooms:
        condition: service_healthy
    environment:
      CHESS_ROOMS: ${CHESS_ROOMS:-redis://rooms:6379/0}
      # Only the proxy can reach a replica.
      CHESS_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
      CHESS_WORKERS: ${CHESS_WORKERS:-1}
      CHESS_API_KEYS: ${CHESS_API_KEYS:-}
      CHESS_CORS_ORIGINS: ${CHESS_CORS_ORIGINS:-}
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    stop_grace_period: 30s
    deploy:
      replicas: 3
      resources:
        # No CPU quota: once searches had spent it, the rules routes would stop too.
        limits:
          memory: 384M

  rooms:
    image: docker.io/library/redis:7.4-alpine
    # A move is on disk before it is answered. The memory holds CHESS_MAX_ROOMS of the longest games.
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --save, "",
              --maxmemory, 2gb, --maxmemory-policy, noeviction]
    volumes: ["rooms:/data"]
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s
    user: redis
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    stop_grace_period: 30s
    deploy:
      resources:
        # Rewriting its log can take as much memory again.
        limits:
          memory: 4G

  proxy:
    image: docker.io/library/nginx:1.28-alpine
    depends_on:
      chess:
        condition: service_healthy
    ports: ["8080:8080"]
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro"]
    user: nginx
    read_only: true
    tmpfs: ["/tmp:mode=1777"]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    stop_grace_period: 30s

volumes:
  rooms:
