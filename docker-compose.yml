x-logging: &rotated
  driver: json-file
  options: {max-size: 10m, max-file: "5"}

services:
  bot:
    build: .
    env_file:
      - path: .env
        required: false
    environment:
      BOT_TOKEN: ${BOT_TOKEN:-}
      REDIS_URL: ${REDIS_URL:-redis://redis:6379}
      HOST: 0.0.0.0
      PORT: "8080"
    # No port of the host is taken, so `docker compose up --scale bot=3` works.
    expose: ["8080"]
    user: "10001"
    init: true
    restart: unless-stopped
    stop_grace_period: 15s
    depends_on:
      redis:
        condition: service_healthy
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import http.client as h; c = h.HTTPConnection("127.0.0.1", 8080, timeout=4); c.request("GET", "/healthz"); raise SystemExit(c.getresponse().status != 200)
      interval: 15s
      timeout: 5s
      start_period: 20s
    networks: [default, data]
    logging: *rotated

  # HTTPS for MINI_APP_URL and WEBHOOK_URL: `docker compose --profile https up`.
  caddy:
    profiles: [https]
    image: caddy:2.11-alpine
    # Not env_file: that has the token.
    environment:
      URLS: ${MINI_APP_URL:-} ${WEBHOOK_URL:-}
      BOT_HOST: bot
    # Caddy wants each host once, and without a path.
    command:
      - sh
      - -c
      - |
        export SITES="$$(echo "$$URLS" | tr A-Z a-z | grep -Eo 'https://[^/?#>`" ]+' | sed 's/:443$$//' | sort -u | xargs)"
        : "$${SITES:?Set MINI_APP_URL or WEBHOOK_URL in .env to an https address.}"
        exec caddy run
    working_dir: /etc/caddy
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy-data:/data
    restart: unless-stopped
    logging: *rotated

  redis:
    image: redis:7.4-alpine
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction]
    volumes: [redis-data:/data]
    restart: unless-stopped
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      timeout: 3s
      start_period: 60s
    networks: [data]
    logging: *rotated

  # Redis's file keeps every write, and so a forgotten name, until it is rewritten.
  rewriter:
    image: redis:7.4-alpine
    command:
      - sh
      - -c
      - while true; do if redis-cli -e -h redis bgrewriteaof; then sleep 10800; else sleep 10; fi; done
    user: redis
    init: true
    restart: unless-stopped
    depends_on:
      redis:
        condition: service_healthy
    networks: [data]
    logging: *rotated

networks:
  data:
    internal: true

volumes:
  caddy-data:
  redis-data:
