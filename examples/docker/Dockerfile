# PostgreSQL's official image, with the extension and pgpprof.  From the top of the repository:
#   docker build --pull --file examples/docker/Dockerfile --tag pprof .

ARG BASE=postgres:18-bookworm

FROM $BASE AS build
COPY . /pprof
RUN /pprof/scripts/deb

FROM $BASE
RUN --mount=from=build,source=/pprof/build,target=/packages \
    apt-get update && \
    apt-get install -y --no-install-recommends ca-certificates /packages/*.deb && \
    rm -rf /var/lib/apt/lists/*
COPY --chmod=644 examples/docker/init.sql /docker-entrypoint-initdb.d/pprof.sql

# Otherwise loopback needs no password, and a forwarded port arrives there.
ENV POSTGRES_INITDB_ARGS=--auth-host=scram-sha-256
