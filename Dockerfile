# The command, for systems other than Debian. See docs/install.md.
FROM debian:12-slim AS build
COPY . /quarry
WORKDIR /quarry
RUN ./run package

FROM debian:12-slim
COPY --from=build /quarry/build/quarry_*.deb /tmp/
RUN apt-get update \
    && apt-get install -y --no-install-recommends /tmp/quarry_*.deb ffmpeg \
    && rm -rf /tmp/quarry_*.deb /var/lib/apt/lists/*
WORKDIR /data
ENTRYPOINT ["quarry"]
