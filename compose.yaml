# A FalkorDB for a team's graph; see docs/team.md. Start it with: FALKORDB_PASSWORD=… docker compose up -d
services:
  falkordb:
    image: falkordb/falkordb-server:v4.16.7
    restart: unless-stopped
    ports:
      # Traffic is not encrypted, so set FALKORDB_BIND only to an address on a private network.
      - "${FALKORDB_BIND:-127.0.0.1}:${FALKORDB_PORT:-6379}:6379"
    environment:
      REDIS_ARGS: >-
        --requirepass ${FALKORDB_PASSWORD:?set FALKORDB_PASSWORD, without spaces}
        --appendonly yes
        --maxmemory ${FALKORDB_MEMORY:-4gb}
        --maxmemory-policy noeviction
      FALKORDB_ARGS: MAX_QUEUED_QUERIES 1000 TIMEOUT_DEFAULT 10000 TIMEOUT_MAX 600000
    volumes:
      - data:/var/lib/falkordb/data

volumes:
  data:
