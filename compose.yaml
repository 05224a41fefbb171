x-caravan: &caravan
  build: .
  restart: unless-stopped
  stop_grace_period: 20s
  env_file:
    - path: .env
      required: false
  environment:
    REDIS_URL: redis://valkey:6379
    HOST: 0.0.0.0
    PORT: 4747
    CARAVAN_DATA_DIR: /data
  volumes:
    - caravan:/data
  depends_on:
    valkey:
      condition: service_healthy

services:
  valkey:
    image: valkey/valkey:9
    restart: unless-stopped
    command: valkey-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes:
      - valkey:/data
    healthcheck:
      test: ["CMD-SHELL", "valkey-cli ping | grep -q PONG"]
      interval: 2s
      retries: 60

  gateway:
    <<: *caravan
    command: serve --role gateway
    ports:
      - 127.0.0.1:4747:4747

  worker:
    <<: *caravan
    command: serve --role worker
    deploy:
      replicas: 2

volumes:
  caravan:
  valkey:
