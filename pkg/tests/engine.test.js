import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { check, open } from "../index.js";

await open();

const inside = (folder) => readdirSync(new URL(folder, import.meta.url)).map((name) => folder + name);
const lessons = inside("../../tutorials/lessons/").map((lesson) => `${lesson}/steps.redis`);

for (const file of [...lessons, ...inside("../../conformance/transcripts/")]) {
  test(`${file} gives its printed replies in wasm`, () => {
    const text = readFileSync(new URL(file, import.meta.url), "utf8");
    assert.deepEqual(check(text), { compared: text.match(/^> /gm).length, wrong: [] });
  });
}

test("a wrong printed reply is reported", () => {
  assert.deepEqual(check("\n> PING\nOK").wrong, [{ line: 2, printed: "OK", actual: "PONG" }]);
});

test("call, run and layout", async () => {
  const db = await open();
  const client = db.connect();
  assert.equal(client.call("RPUSH", "q", "a", "b"), 2);
  assert.equal(db.connect().run("lrange q 0 -1"), '1) "a"\n2) "b"');
  assert.deepEqual(db.layout("q"), { encoding: "listpack", nodes: [{ bytes: 13, entries: ["a", "b"] }] });
  assert.equal(db.layout("missing"), null);
  assert.equal((await open()).connect().call("LLEN", "q"), 0);
});

test("values cross the boundary whole", async () => {
  const client = (await open()).connect();
  assert.equal(client.call("HINCRBY", "h", "n", Number.MAX_SAFE_INTEGER), Number.MAX_SAFE_INTEGER);
  assert.equal(client.call("HINCRBY", "h", "n", 2n), 9007199254740993n);
  client.call("RPUSH", "q", "你好", "\ufeffa", new Uint8Array([0xff, 0]));
  assert.deepEqual(client.call("LRANGE", "q", 0, -1), ["你好", "\ufeffa", new Uint8Array([0xff, 0])]);
  assert.equal(client.call("GET", "missing"), null);
});

test("errors throw and change nothing", async () => {
  const client = (await open()).connect();
  assert.throws(() => client.call("LLEN"), { message: "ERR wrong number of arguments for 'llen' command" });
  assert.throws(() => client.call("RPUSH", "q", undefined), /must be a string/);
  assert.throws(() => client.call("BLPOP", "q", 0), /would block/);
  client.call("RPUSH", "q", "kept");
  assert.deepEqual(client.call("LRANGE", "q", 0, -1), ["kept"]);
});
