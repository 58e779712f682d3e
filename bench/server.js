// Runs `server.txt` with redis-benchmark against `quicklist server` and Redis, and compares their memory.
// The argument is the folder of the built programs.

import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { interleave, printHead, printRow, readRows, verdict, whole, words } from "./common.js";
import { startOurs, startRedis } from "./servers.js";

const TURNS = 5;
const CONNECTIONS = 50;
const ELEMENTS = 1_000_000;
const PUSH = "RPUSH l abcdefghij";
const HEAP_TARGET = 1.1;

/** @import { Server } from "./servers.js" */

/**
 * @param {Server} server
 * @returns {string[]}
 */
const address = ({ port }) => ["-h", "127.0.0.1", "-p", String(port)];

/**
 * @param {Server} server
 * @param {string} line
 * @returns {string}
 */
const ask = (server, line) => execFileSync("redis-cli", [...address(server), ...line.split(" ")], { encoding: "utf8" });

/**
 * An error reply ends redis-benchmark, and so this program.
 * @param {Server} server
 * @param {string} template
 * @param {number} count
 * @param {number} depth
 * @returns {void}
 */
function load(server, template, count, depth) {
  const options = ["-q", "-r", 1000, "-c", CONNECTIONS, "-n", count, "-P", depth].map(String);
  execFileSync("redis-benchmark", [...address(server), ...options, ...words(template, "__rand_int__")], { stdio: "pipe" });
}

/**
 * Of all its threads, in the kernel too.
 * @param {Server} server
 * @returns {number}
 */
function cpuSeconds({ pid }) {
  const threads = readdirSync(`/proc/${pid}/task`).map((thread) => readFileSync(`/proc/${pid}/task/${thread}/schedstat`, "utf8"));
  return threads.reduce((sum, figures) => sum + Number.parseInt(figures) / 1e9, 0);
}

/**
 * @param {Server} server
 * @returns {number}
 */
const residentBytes = ({ pid }) => 1024 * Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]);

if (!existsSync("/proc/self/schedstat")) {
  console.log("The server's figures are left out: they need Linux's count of a process's CPU time.");
  process.exit();
}
const programs = process.argv[2];
const servers = [await startOurs(programs), await startRedis()];
const redis = `Redis ${/redis_version:(\S+)/.exec(ask(servers[1], "INFO server"))?.[1]}`;

const grown = servers.map((server) => {
  const before = residentBytes(server);
  load(server, PUSH, ELEMENTS, 100);
  return residentBytes(server) - before;
});
const heap = Number(execFileSync(join(programs, "heap"), [String(ELEMENTS), ...PUSH.split(" ")], { encoding: "utf8" }));
const usage = Number(ask(servers[1], "MEMORY USAGE l SAMPLES 0"));
printHead(`Bytes for a list of ${whole(ELEMENTS)} 10-byte elements`, "Measure", "quicklist", redis, "Ratio", "Target");
const bound = `${HEAP_TARGET}× at most${heap / usage > HEAP_TARGET ? ", missed" : ""}`;
printRow("The engine's heap, and Redis's MEMORY USAGE", whole(heap), whole(usage), `${(heap / usage).toFixed(2)}×`, bound);
printRow("Growth of the server's resident memory", ...grown.map(whole), `${(grown[0] / grown[1]).toFixed(2)}×`, "");

printHead(
  `Commands a second of server CPU, from ${CONNECTIONS} connections (median of ${TURNS} turns)`,
  "Command", "Pipeline", "quicklist", redis, "Ratio", "Target",
);
for (const [name, depth, target, commands, filler, timed] of readRows("server.txt")) {
  const count = Number(commands);
  for (const server of servers) {
    ask(server, "FLUSHALL");
    // Enough that no pop finds the list empty.
    if (filler !== "-") load(server, filler, timed.includes("POP") ? count * (TURNS + 1) : 20_000, 100);
  }
  const rates = await interleave(servers, TURNS, async (server) => {
    const before = cpuSeconds(server);
    load(server, timed, count, Number(depth));
    return count / (cpuSeconds(server) - before);
  });
  printRow(name, depth, ...rates.map(whole), ...verdict(rates[0] / rates[1], target));
}
process.exit();
