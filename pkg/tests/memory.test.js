// A file apart, so that it starts with a memory that has not grown.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "../index.js";
import instantiate from "../wasm/npm.js";

test("the memory grows in few steps, and is used again after a flush", async () => {
  const client = (await open()).connect();
  const { memory } = await instantiate();
  const sizes = new Set();
  for (let round = 0; round < 3; round++) {
    for (let number = 0; number < 40_000; number++) {
      client.call("RPUSH", "q", "x".repeat(1000));
      sizes.add(memory.buffer.byteLength);
    }
    client.call("FLUSHALL");
  }
  assert.ok(sizes.size <= 20, `${sizes.size} sizes`);
  assert.ok(memory.buffer.byteLength < 60e6, `${memory.buffer.byteLength} bytes for 40 MB`);
});
