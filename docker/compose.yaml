# nginx on port 8080 in front of REPLICAS servers:
#   REPLICAS=4 docker compose -f docker/compose.yaml up --build --detach
name: tengen

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # One line for each request would otherwise fill the disk in the end.
  logging:
    driver: local

services:
  tengen:
    <<: *confined
    build:
      context: ..
      dockerfile: docker/Dockerfile
    environment:
      # No drain delay: nginx takes a refused request to another replica.
      TENGEN_DRAIN_TIMEOUT_MS: "20000"
    stop_grace_period: 30s
    deploy:
      replicas: ${REPLICAS:-2}
      resources:
        limits:
          cpus: "2" # also the number of workers
          memory: 512M

  nginx:
    <<: *confined
    image: nginx:1.28-alpine
    user: nginx
    entrypoint: [nginx, -p, /tmp, -e, stderr, -c, /etc/tengen/nginx.conf, -g, "daemon off;"]
    stop_grace_period: 30s
    ports: ["${PORT:-8080}:8080"]
    tmpfs: ["/tmp:mode=1777"]
    volumes:
      - ./nginx.conf:/etc/tengen/nginx.conf:ro
      - ./replicas.conf:/etc/tengen/replicas.conf:ro
    depends_on:
      tengen:
        condition: service_healthy
