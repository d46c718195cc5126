FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/nomicbot && /opt/nomicbot/bin/pip install --no-cache-dir "/source[drafter,oauth,postgresql]"

FROM python:3.11-slim
COPY --from=build /opt/nomicbot /opt/nomicbot
RUN useradd --system --home-dir /games nomicbot && install -d -o nomicbot -m 700 /games
ENV PATH=/opt/nomicbot/bin:$PATH
USER nomicbot
WORKDIR /games
VOLUME /games
ENTRYPOINT ["nomicbot"]
CMD ["run", "game"]
