FROM python:3.13-slim AS build
WORKDIR /src
COPY requirements.txt ./
RUN python -m venv --without-pip /opt/noonshot \
    && pip --python /opt/noonshot install --only-binary :all: -r requirements.txt
COPY pyproject.toml README.md ./
COPY bot bot
COPY engine engine
RUN pip --python /opt/noonshot install --no-deps .

FROM python:3.13-slim
# Dokku gives new storage to 32767. Docker's named volumes and Fly's take the image's user.
# With no home to fall back on, a blank DATA_DIR is an error and not a folder that gets wiped.
RUN useradd --uid 32767 --user-group --no-create-home noonshot \
    && install -d -o noonshot -g noonshot /data
COPY --from=build /opt/noonshot /opt/noonshot
ENV PATH=/opt/noonshot/bin:$PATH DATA_DIR=/data MPLCONFIGDIR=/tmp/matplotlib PYTHONUNBUFFERED=1
USER noonshot
# No VOLUME, which Railway rejects, and no ENTRYPOINT, to which Dokku would pass the Procfile's line.
CMD ["noonshot", "serve"]
