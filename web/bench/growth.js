// Part of `cargo xtask bench large`: how time and memory grow with the data, the history and the hours.

import { COMMANDS_IN_ROUND, playRound, startAfresh } from "./classroom.js";
import { browser, LAPTOP, numbered, openSandbox, percentile, prepare, printRow, timeClick, typeAndWatch } from "./common.js";
import { holdings, watchHoldings } from "./memory.js";
import { trace } from "./trace.js";

/** @typedef {import("@playwright/test").Page} Page */

const TURNS = 9;
const OPENINGS = 5;
const COMMANDS_IN_HOUR = 3600;

/** @type {(times: number[]) => number} */
const sum = (times) => times.reduce((all, time) => all + time, 0);

/** @type {(page: Page) => Promise<number>} */
const wasmMegabytes = async (page) => (await holdings(page)).wasmBytes / 1e6;

/** @returns {Promise<void>} */
export async function printLongListRatios() {
  const lines = ["LPUSH q first", "RPOP q", "LLEN q"];
  /** @type {{ page: Page, turns: number[][][] }[]} */
  const lists = [];
  for (const length of [30, 1_000_000]) {
    const page = await openSandbox(LAPTOP);
    await prepare(page, `${length} RPUSH q item`);
    lists.push({ page, turns: [] });
  }
  for (let turn = 0; turn < TURNS; turn++) {
    for (const { page, turns } of lists) turns.push((await trace(page, () => typeAndWatch(page, lines))).commands);
  }
  console.log(`\nMain-thread time for a command on 30 elements and on 1,000,000, in turns (median of ${TURNS}; the aim is 2× at most)\n`);
  printRow(["Command", "To its reply, 30", "1,000,000", "Ratio", "With its motion, 30", "1,000,000", "Ratio", "Worst to its reply, 30", "1,000,000"]);
  lines.forEach((line, place) => {
    /** @type {(time: (frames: number[]) => number, share: number) => number[]} */
    const both = (time, share) => lists.map(({ turns }) => percentile(turns.map((commands) => time(commands[place])), share));
    const medians = [both(([first]) => first, 0.5), both(sum, 0.5)];
    printRow([line, ...medians.flatMap(([short, long]) => [short, long, `${(long / short).toFixed(2)}×`]), ...both(([first]) => first, 1)]);
  });
  for (const { page } of lists) await page.close();
}

/**
 * Typing so many commands would take minutes, so they come as a file, one step each.
 * @param {number} commands
 * @returns {Promise<Page>}
 */
async function openWithHistory(commands) {
  const history = numbered(commands, (number) => {
    const line = [`RPUSH q:${number % 7} job:${number} again`, `HINCRBY h f:${number % 50} 3`, `LPOP q:${number % 7}`, `LRANGE q:${number % 7} 0 9`][number % 4];
    return `${1_800_000_000_000 + number * 1000} 1 lines\ncommand 1 "" ${line}\n`;
  });
  const page = await openSandbox(LAPTOP, watchOpening);
  const head = `quicklist-work 1\nhead sandbox 0 ${commands} ${commands + 1} 0 running 1 nodes auto\n`;
  const start = '1800000000000 1 lines\nsetup 1 "" CONFIG SET list-max-listpack-size 3\n';
  await page.locator("#file").setInputFiles({ name: "work.txt", mimeType: "text/plain", buffer: Buffer.from(head + start + history.join("")) });
  await page.locator("[data-key=h]").waitFor();
  return page;
}

/**
 * @param {Page} page
 * @returns {Promise<void>}
 */
async function watchOpening(page) {
  await watchHoldings(page);
  await page.addInitScript(() => {
    const mark = () => "ready" in (document.documentElement?.dataset ?? {}) && requestAnimationFrame(() => setTimeout(() => performance.mark("ready")));
    new MutationObserver(mark).observe(document, { subtree: true, attributeFilter: ["data-ready"] });
  });
}

/**
 * @param {Page} page
 * @returns {Promise<number>} milliseconds from the navigation to the painted work
 */
async function timeUntilReady(page) {
  return Number(await (await page.waitForFunction(() => performance.getEntriesByName("ready")[0]?.startTime)).jsonValue());
}

/** @returns {Promise<void>} */
export async function printLinks() {
  console.log(`\nA link to the sandbox's work, opened in a new browser (median of ${OPENINGS})\n`);
  printRow(["Commands", "Characters", "Making it", "Wasm MB", "Opening it", "Wasm MB"]);
  for (const commands of [10, 100, 1000]) {
    const page = await openWithHistory(commands);
    const [making, opening] = [/** @type {number[]} */ ([]), /** @type {number[]} */ ([])];
    let [link, visitorMemory] = ["", 0];
    while (opening.length < OPENINGS) {
      making.push(await timeClick(page, "share"));
      link = await page.locator("[data-share-link]").inputValue();
      await page.keyboard.press("Escape");
      const visitor = await browser.newPage({ viewport: LAPTOP });
      await watchOpening(visitor);
      await visitor.goto(link);
      opening.push(await timeUntilReady(visitor));
      await visitor.locator("[data-key=h]").waitFor();
      visitorMemory = await wasmMegabytes(visitor);
      await visitor.close();
    }
    printRow([String(commands), String(link.length), percentile(making, 0.5), await wasmMegabytes(page), percentile(opening, 0.5), visitorMemory]);
    await page.close();
  }
}

/** @returns {Promise<void>} */
export async function printDeepUndo() {
  console.log(`\nA long history: ${OPENINGS} reloads, and then half of it undone, step by step\n`);
  printRow(["Commands", "Reload, median", "Worst", "Wasm MB", "Undo, median", "Mean", "Worst", "Wasm MB"]);
  for (const commands of [1000, 10_000]) {
    const page = await openWithHistory(commands);
    const [reloads, undos] = [/** @type {number[]} */ ([]), /** @type {number[]} */ ([])];
    while (reloads.length < OPENINGS) {
      await page.reload();
      reloads.push(await timeUntilReady(page));
    }
    const reloaded = [percentile(reloads, 0.5), percentile(reloads, 1), await wasmMegabytes(page)];
    while (undos.length < commands / 2) undos.push(await timeClick(page, "undo"));
    printRow([String(commands), ...reloaded, percentile(undos, 0.5), sum(undos) / undos.length, percentile(undos, 1), await wasmMegabytes(page)]);
    await page.close();
  }
}

/** @returns {Promise<void>} */
export async function printHours() {
  for (const keepsHistory of [false, true]) {
    console.log(`\nAn hour of classroom commands, ${keepsHistory ? "with all of its history" : "started afresh each quarter"}\n`);
    printRow(["Commands", "Wasm kB", "JS heap kB", "Saved characters", "DOM nodes", "Listeners", "Animations", "Timers"]);
    const page = await openSandbox(LAPTOP, watchHoldings);
    for (let commands = COMMANDS_IN_ROUND; commands <= COMMANDS_IN_HOUR; commands += COMMANDS_IN_ROUND) {
      await playRound(page);
      if (commands % (COMMANDS_IN_HOUR / 4) > 0) continue;
      const { wasmBytes, heapBytes, savedCharacters, nodes, listeners, animations, timers } = await holdings(page);
      printRow([commands, wasmBytes / 1000, heapBytes / 1000, savedCharacters, nodes, listeners, animations, timers].map((count) => count.toFixed(0)));
      if (!keepsHistory) await startAfresh(page);
    }
    await page.close();
  }
}
