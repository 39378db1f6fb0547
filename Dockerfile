FROM node:22-bookworm-slim AS client
WORKDIR /source/clients/web
COPY clients/web/package.json clients/web/package-lock.json clients/web/.npmrc ./
RUN npm ci --ignore-scripts
COPY protos /source/protos
COPY clients/web ./
RUN npm run build

FROM python:3.14-slim-bookworm AS build
ENV PATH=/opt/cardhall/bin:$PATH PIP_CONSTRAINT=/source/constraints.txt \
    PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_NO_CACHE_DIR=1
WORKDIR /source

# The libraries come first, so that a change to our code doesn't fetch them again.
COPY pyproject.toml constraints.txt ./
RUN python -m venv /opt/cardhall \
 && python -c 'import tomllib; print(*tomllib.load(open("pyproject.toml", "rb"))["project"]["dependencies"], sep="\n")' >libraries.txt \
 && pip install -q -r libraries.txt

COPY . .
COPY --from=client /source/services/web/cardhall_web/static services/web/cardhall_web/static
RUN pip install -q --no-deps . \
 && install -m 755 deploy/healthcheck.sh /opt/cardhall/bin/healthcheck \
 && install -m 755 deploy/make_secrets.py /opt/cardhall/bin/make-secrets

FROM python:3.14-slim-bookworm
# A new volume takes its owner from the folder that it is mounted on.
RUN useradd --uid 10001 --user-group --no-create-home cardhall \
 && install -d -o cardhall -g cardhall /secrets/servers /secrets/redis /secrets/database /secrets/broker
COPY --from=build /opt/cardhall /opt/cardhall
ENV PATH=/opt/cardhall/bin:$PATH CARDHALL_LISTEN=0.0.0.0:50051 CARDHALL_METRICS_ADDRESS=0.0.0.0:9100
USER 10001:10001
EXPOSE 8080 50051 9100
# Each check starts a process in the container, which costs more than an idle server does.
HEALTHCHECK --interval=10s --timeout=3s --start-period=60s \
    CMD ["healthcheck", "/metrics", "^cardhall_redis_up 1"]
CMD ["python", "-m", "cardhall_engine"]
