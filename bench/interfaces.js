// Runs each script of `scripts.txt` through every interface but the page, at its usual size and at ten times that.
// The argument is the folder of the built programs.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { check, open } from "../pkg/index.js";
import { interleave, printHead, printRow, readRows, whole, words } from "./common.js";
import { startOurs, startRedis } from "./servers.js";

const TURNS = 7;
const LONG_TEXT = "abcdefghij".repeat(100);

/** @typedef {{ commands: string[][], lines: string[], request: Buffer, transcript: string }} Script */

const programs = process.argv[2];
const folder = mkdtempSync(join(tmpdir(), "quicklist-bench-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
const [linesFile, transcriptFile] = [join(folder, "lines.txt"), join(folder, "transcript.redis")];
const [ours, redis, db] = [await startOurs(programs), await startRedis(), await open()];
const client = db.connect();

/**
 * Its first command empties the database. It is also written to the two files.
 * @param {string[]} templates for each item, and for the end
 * @param {number} items
 * @returns {Script}
 */
function prepare(templates, items) {
  const [each, last] = templates.map((column) => column.replaceAll("~", LONG_TEXT).split("; "));
  const body = Array.from({ length: items }, (_, number) => each.map((template) => words(template, number)));
  const commands = [["FLUSHALL"], ...body.flat(), ...last.map((template) => words(template, 0))];
  const lines = commands.map((command) => command.join(" "));
  const framed = commands.map((command) => `*${command.length}\r\n${command.map((word) => `$${Buffer.byteLength(word)}\r\n${word}\r\n`).join("")}`);
  const transcript = lines.map((line) => `> ${line}\n${client.run(line)}\n`).join("");
  writeFileSync(linesFile, lines.join("\n"));
  writeFileSync(transcriptFile, transcript);
  return { commands, lines, request: Buffer.from(`${framed.join("")}QUIT\r\n`), transcript };
}

/**
 * One pipeline, on a new connection.
 * @param {{ port: number }} server
 * @param {Script} script
 * @returns {Promise<unknown>}
 */
function pipe({ port }, { request }) {
  const socket = connect(port, "127.0.0.1").resume();
  socket.write(request);
  return once(socket, "close");
}

/**
 * A refusal or a wrong reply ends it, and so this program.
 * @param {string[]} args
 * @returns {unknown}
 */
const program = (...args) => execFileSync(join(programs, "quicklist"), args, { stdio: ["ignore", "ignore", "pipe"] });

/** @type {Record<string, (script: Script) => unknown>} */
const interfaces = {
  "`call`": ({ commands }) => commands.forEach((command) => client.call(...command)),
  "`run`": ({ lines }) => lines.forEach((line) => client.run(line)),
  "`send`": ({ request }) => db.connect().send(request),
  "`check`": ({ transcript }) => check(transcript),
  "`quicklist run`": () => program("run", linesFile),
  "`quicklist check`": () => program("check", transcriptFile),
  "`quicklist server`": (script) => pipe(ours, script),
  Redis: (script) => pipe(redis, script),
};

printHead(`Milliseconds for a whole script (median of ${TURNS} turns)`, "Script", "Items", ...Object.keys(interfaces));
for (const [name, usual, ...templates] of readRows("scripts.txt")) {
  for (const items of [Number(usual), 10 * Number(usual)]) {
    const script = prepare(templates, items);
    const millis = await interleave(Object.values(interfaces), TURNS, async (run) => {
      const start = performance.now();
      await run(script);
      return performance.now() - start;
    });
    printRow(name, whole(items), ...millis.map((it) => it.toFixed(1)));
  }
}
process.exit();
