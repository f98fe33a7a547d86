# The native command, for systems other than Debian. See docs/install.md.
FROM debian:12-slim AS build
COPY . /quarry
WORKDIR /quarry
RUN ./run package

# Only the two packages, for `docker build --target packages --output DIR .`
FROM scratch AS packages
COPY --from=build /quarry/build/quarry_*.deb /quarry/build/quarry-scene-*.tgz /

FROM debian:12-slim
COPY --from=packages /quarry_*.deb /tmp/
RUN apt-get update \
    && apt-get install -y --no-install-recommends /tmp/quarry_*.deb ffmpeg \
    && rm -rf /tmp/quarry_*.deb /var/lib/apt/lists/*
WORKDIR /data
ENTRYPOINT ["quarry"]
