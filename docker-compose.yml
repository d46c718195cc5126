# The bot, PostgreSQL and a local mail server. No mail leaves this machine: Mailpit catches it and shows it
# at http://127.0.0.1:8025. For a real game, see "Docker" in docs/operators.md.
#
#   echo "POSTGRES_PASSWORD=$(openssl rand -hex 16)" > .env
#   docker compose run --rm bot init game --list nomic@example.org --speaker speaker@example.org
#   docker compose up -d
services:
  bot:
    build: .
    restart: unless-stopped
    stop_grace_period: 1m
    depends_on:
      database:
        condition: service_healthy
      mail:
        condition: service_started
    # Mail is sent in plain text only on loopback, so the bot shares the mail server's network.
    network_mode: service:mail
    environment:
      NOMICBOT_DATABASE: postgresql://nomic:${POSTGRES_PASSWORD:?put it in .env}@database/nomic
      NOMICBOT_SMTP: smtp://127.0.0.1:1025
      NOMICBOT_LISTEN: smtp://0.0.0.0:2525
      NOMICBOT_WEB: 0.0.0.0:8080
      NOMICBOT_HOSTS_LIST: "true"
      NOMICBOT_MEMBERS: ${MEMBERS:-alice@example.org,bob@example.org}
    volumes:
      - games:/games

  mail:
    image: axllent/mailpit:v1.21
    restart: unless-stopped
    ports:
      - 127.0.0.1:2525:2525
      - 127.0.0.1:8025:8025
      - 127.0.0.1:8080:8080

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: nomic
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put it in .env}
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username nomic
      interval: 5s
      retries: 12
    volumes:
      - database:/var/lib/postgresql/data

volumes:
  games:
  database:
