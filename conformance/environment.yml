# The oracle that `cargo xtask test` installs under target/ when no Redis 8.8 is on PATH.
name: quicklist-redis
channels: [conda-forge, nodefaults]
dependencies:
  - redis-server=8.8.0
