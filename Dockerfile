FROM node:22-bookworm-slim AS ui
WORKDIR /src/web
COPY web/package.json web/package-lock.json ./
RUN npm ci --no-audit --no-fund
COPY web ./
RUN npm run build

FROM rust:1.95-bookworm AS server
WORKDIR /src
COPY Cargo.toml Cargo.lock build.rs ./
COPY benches benches
COPY config config
COPY migrations migrations
COPY src src
COPY web/client web/client
COPY --from=ui /src/web/dist /ui
RUN THEMEKEEP_UI_DIST=/ui cargo build --release --locked

FROM debian:bookworm-slim
# Unpinned, so that each build has Debian's security updates.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --no-log-init --uid 10001 themekeep \
    && install -d -o themekeep -m 700 /data
COPY --from=server /src/target/release/themekeep /usr/local/bin/
USER 10001
ENV THEMEKEEP_LISTEN=0.0.0.0:8080 THEMEKEEP_DATA_DIR=/data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["curl", "--fail", "--silent", "http://127.0.0.1:8080/readyz"]
ENTRYPOINT ["themekeep"]
CMD ["serve"]
