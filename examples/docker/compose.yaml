# A store, pgpprof serve and pgpprof scrape.  See docs/deploying.md.
name: pprof

x-image: &image
  build:
    context: ../..
    dockerfile: examples/docker/Dockerfile
  user: postgres
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 30s

x-client: &client
  <<: *image
  read_only: true
  depends_on:
    postgres:
      condition: service_healthy

services:
  postgres:
    <<: *image
    environment:
      POSTGRES_DB: profiles
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?make .env with ./passwords}
      OWNER_PASSWORD: ${OWNER_PASSWORD:?make .env with ./passwords}
      AGENT_PASSWORD: ${AGENT_PASSWORD:?make .env with ./passwords}
      VIEWER_PASSWORD: ${VIEWER_PASSWORD:?make .env with ./passwords}
    shm_size: 1gb
    volumes:
      # The image of 18 keeps its data under this.  Those before it need /var/lib/postgresql/data.
      - data:/var/lib/postgresql
    healthcheck:
      # Over TCP, which is closed until init.sql has run.
      test: [CMD, pg_isready, --host=127.0.0.1]
      interval: 5s
      start_period: 2m

  serve:
    <<: *client
    command: [pgpprof, serve, --no-password, --auth, "--listen=0.0.0.0:4040"]
    environment:
      PGHOST: postgres
      PGDATABASE: profiles
      # For maintenance and metrics alone.  Each request brings a login of its own.
      PGUSER: owner
      PGPASSWORD: ${OWNER_PASSWORD}
    ports: ["127.0.0.1:4040:4040"]

  scrape:
    <<: *client
    command: [pgpprof, scrape, --no-password, --no-maintain, --targets=/etc/pgpprof/targets]
    environment:
      PGHOST: postgres
      PGDATABASE: profiles
      PGUSER: agent
      PGPASSWORD: ${AGENT_PASSWORD}
    volumes:
      # The directory, since an editor replaces the file.
      - ./scrape:/etc/pgpprof:ro

volumes:
  data:
