# Any Debian-based image with Python 3.11 or later and its venv module will do.
ARG BASE_IMAGE=docker.io/library/python:3.11-slim-bookworm

FROM ${BASE_IMAGE} AS build
# The official Python images bring their own headers; Debian's Python needs python3-dev.
RUN apt-get update \
    && apt-get install -y --no-install-recommends gcc libc6-dev \
        $(test -x /usr/local/bin/python3 || echo python3-dev)
WORKDIR /source
COPY . .
RUN python3 -m venv /opt/chess \
    && /opt/chess/bin/pip install --no-cache-dir -c constraints.txt babel cython setuptools \
    && /opt/chess/bin/pip install --no-cache-dir --no-build-isolation -c constraints.txt . \
    && /opt/chess/bin/pip uninstall -y babel cython setuptools pip

FROM ${BASE_IMAGE}
COPY --from=build /opt/chess /opt/chess
COPY deploy/healthcheck.py /opt/chess/
# The workers' lock file goes to /dev/shm, which stays writable on a read-only file system.
ENV PATH=/opt/chess/bin:$PATH \
    CHESS_BIND=0.0.0.0:8000 \
    TMPDIR=/dev/shm
USER 10001:10001
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s \
    CMD ["python3", "-I", "/opt/chess/healthcheck.py"]
ENTRYPOINT ["chess-service"]
CMD ["serve"]
