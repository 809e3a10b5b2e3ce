#!/usr/bin/env bash
# Installs a real FalkorDB for the tests and benchmarks, without Docker: its makers' module, and a Redis 8 to load it.
set -euo pipefail
cd "$(dirname "$0")/.."
tools="$PWD/.test-tools/falkordb"
package=@falkordblite/linux-x64

npm install --prefix "$tools" --ignore-scripts --no-audit --no-fund "$package@8.2.3-falkordb.4.16.3"
ln -sf "$tools/node_modules/$package/bin/"{falkordb.so,redis-server} "$tools"
# The server that comes with the module needs glibc 2.38.
if ! "$tools/redis-server" --version &>/dev/null; then
  conda=$(command -v micromamba mamba conda | head -n 1) || true
  [ -n "$conda" ] || { echo 'This system needs a redis-server from conda-forge: install micromamba.' >&2; exit 1; }
  "$conda" create --yes --quiet --prefix "$tools/redis" --override-channels -c conda-forge redis-server=8
  ln -sf "$tools/redis/bin/redis-server" "$tools"
fi
