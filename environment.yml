# The wasm toolchain that `cargo xtask` installs under target/ when the machine has none.
name: quicklist-wasm
channels: [conda-forge, nodefaults]
dependencies:
  - rust=1.96.0
  - rust-std-wasm32-unknown-unknown=1.96.0
  - binaryen
