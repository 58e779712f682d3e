// The launcher's parts that depend on the machine, given made-up ones. `web/tests/install.spec.js` runs the whole.

import assert from "node:assert/strict";
import { EventEmitter } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { invitation } from "../launcher/invitation.js";
import { listen } from "../launcher/listen.js";
import { siteServer } from "../launcher/site.js";

const entry = (address, internal = false) => ({ address, internal, family: address.includes(":") ? "IPv6" : "IPv4" });
const ALONE = { lo: [entry("127.0.0.1", true), entry("::1", true)] };
const LAPTOP = {
  ...ALONE,
  docker0: [entry("172.17.0.1")],
  eth0: [entry("169.254.7.7")],
  wlan0: [entry("fe80::1"), entry("2001:db8::5"), entry("192.0.2.5")],
};

const invite = (host, networks, inColour = false) => invitation({ host, bound: { ...entry(host), port: 80 }, networks, inColour });
const hostsIn = (text) => [...new Set(text.match(/(?<=http:\/\/)\S+(?=:80\/)/g))];
const codeIn = (text) => text.replace(/[^█▀▄]/g, "");

test("a wildcard lists the addresses that a room can use, and the code is the likeliest's", () => {
  assert.deepEqual(hostsIn(invite("0.0.0.0", LAPTOP)), ["192.0.2.5", "172.17.0.1"]);
  assert.deepEqual(hostsIn(invite("::", LAPTOP)), ["192.0.2.5", "[2001:db8::5]", "172.17.0.1"]);
  assert.deepEqual(hostsIn(invite("172.17.0.1", LAPTOP)), ["172.17.0.1"]);
  assert.equal(codeIn(invite("0.0.0.0", LAPTOP)), codeIn(invite("192.0.2.5", LAPTOP)));
  assert.notEqual(codeIn(invite("0.0.0.0", LAPTOP)), codeIn(invite("172.17.0.1", LAPTOP)));
});

test("it says when no room can come", () => {
  assert.match(invite("0.0.0.0", ALONE), /127\.0\.0\.1.*\n.*on no network/);
  assert.match(invite("::1", LAPTOP), /Only this machine/);
  assert.doesNotMatch(invite("0.0.0.0", LAPTOP), /Only this machine/);
});

test("in a terminal, the code brings its own colours", () => {
  const rows = invite("192.0.2.5", LAPTOP, true).split("\n").filter(codeIn);
  assert.deepEqual(new Set(rows.map((row) => row.replace(/[█▀▄ ]+/, "…"))), new Set(["\x1b[97;40m…\x1b[0m"]));
});

test("each of the system's refusals is explained", async () => {
  for (const [fault, advice] of [
    [{ code: "EADDRNOTAVAIL" }, /elsewhere is not an address or a name of this machine/],
    [{ code: "ENOTFOUND", syscall: "getaddrinfo" }, /elsewhere is not an address or a name of this machine/],
    [{ code: "EACCES" }, /may not use port 80\b/],
    [{ code: "EMFILE", message: "too many files" }, /cannot listen on elsewhere: too many files/],
  ]) {
    const server = new EventEmitter();
    server.listen = () => {
      setImmediate(() => server.emit("error", fault));
      return server;
    };
    await assert.rejects(listen(server, "elsewhere", 80), advice);
  }
});

test("each kind of file is sent gzipped, on a retry too", async (context) => {
  const [folder, content] = [mkdtempSync(join(tmpdir(), "quicklist-")), "RPUSH q a\n".repeat(1000)];
  const server = siteServer(folder);
  context.after(() => server.close(() => rmSync(folder, { recursive: true })).closeAllConnections());
  const { port } = await listen(server, undefined, 0);
  for (const name of ["index.html", "page.js", "page_bg.wasm", "en.bin"]) {
    writeFileSync(join(folder, name), content);
    const response = await fetch(`http://127.0.0.1:${port}/${name}?retry=1`, { headers: { "accept-encoding": "gzip" } });
    assert.deepEqual([response.headers.get("content-encoding"), await response.text()], ["gzip", content], name);
  }
});
