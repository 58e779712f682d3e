// `cargo xtask bench page`: the page's size and speed, in Chromium.

import { address, browser, LAPTOP, openSandbox, percentile, prepare } from "./common.js";
import { FIRST_VISIT_BUDGET, firstVisit } from "./first-visit.js";
import { printSlowVisits } from "./network.js";
import { shareOfQuickFrames, trace } from "./trace.js";

/** @typedef {import("@playwright/test").Page} Page */

const SAMPLES = 60;
const TWO_FRAMES = 2000 / 60;

/** @type {{ name: string, setup: string[], lines: string[] }[]} */
const CASES = [
  { name: "a list of 6", setup: ["RPUSH q A-1 A-2 A-3 A-4 A-5 A-6"], lines: ["LPUSH q A-0", "LRANGE q 0 -1", "RPOP q"] },
  { name: "a list of 39", setup: ["39 RPUSH q bike:1"], lines: ["LPUSH q bike:0", "LRANGE q 0 -1", "RPOP q"] },
  { name: "a list of 1,000,000", setup: ["1000000 RPUSH q 自行车"], lines: ["LPUSH q first", "LINDEX q 400000", "RPOP q"] },
  { name: "a hash of 4", setup: ["HSET h a 1 b 2 c 3 d 4"], lines: ["HINCRBY h a 100", "HGETALL h"] },
  {
    name: "100 keys, a full log",
    setup: [Array.from({ length: 1000 }, (_, line) => `RPUSH k${line % 100} ${line}`).join("\n")],
    lines: ["LPUSH k50 x", "RPOP k50"],
  },
];

/**
 * From the key event's own timestamp to the first task after the frame that shows the reply.
 * @param {Page} page
 * @param {string} line
 * @returns {Promise<number>} milliseconds
 */
async function enterToPaint(page, line) {
  await page.locator("[data-prompt]").fill(line);
  const probe = await page.evaluateHandle(() => {
    const log = /** @type {Element} */ (document.querySelector("[role=log]"));
    /** @type {Promise<number>} */
    const painted = new Promise((resolve, reject) => {
      const lastEntry = () => log.lastElementChild?.lastElementChild;
      const before = lastEntry();
      /** @param {KeyboardEvent} key */
      const onKey = (key) => {
        const afterFrame = new MessageChannel();
        afterFrame.port1.onmessage = () => resolve(performance.now() - key.timeStamp);
        const inFrame = () => (lastEntry() === before ? reject(new Error("no reply")) : afterFrame.port2.postMessage(0));
        addEventListener("submit", () => requestAnimationFrame(inFrame), { once: true });
      };
      addEventListener("keydown", onKey, { once: true });
    });
    return { painted };
  });
  await page.keyboard.press("Enter");
  return probe.evaluate(({ painted }) => painted);
}

/**
 * The gaps between frames while the last command's motion plays.
 * @param {Page} page
 * @returns {Promise<number[]>} milliseconds
 */
function frameGaps(page) {
  return page.evaluate(async () => {
    /** @type {number[]} */
    const times = [];
    while (document.getAnimations().length > 0) times.push(await new Promise(requestAnimationFrame));
    return times.slice(1).map((time, index) => time - times[index]);
  });
}

console.log(`\nChromium ${browser.version()}\n\nFirst visit, gzipped, up to the first reply (at most ${FIRST_VISIT_BUDGET / 1000} kB)`);
for (const language of ["en", "tr", "id", "zh"]) {
  const page = await browser.newPage();
  const files = await firstVisit(page, `${address}#lang=${language}`);
  const kilobytes = (/** @type {string} */ ending) =>
    (files.filter(([path]) => path.endsWith(ending)).reduce((sum, [, bytes]) => sum + bytes, 0) / 1000).toFixed(1);
  console.log(`  ${language}  ${kilobytes("")} kB  (wasm ${kilobytes(".wasm")}, language ${kilobytes(".bin")})`);
  await page.close();
}

await printSlowVisits();

for (const { device, viewport, slowdown } of [
  { device: "Laptop, 1366×768", viewport: LAPTOP, slowdown: 1 },
  { device: "Phone, 360×640, CPU slowed four times", viewport: { width: 360, height: 640 }, slowdown: 4 },
]) {
  console.log(`\n${device}: Enter to painted reply in ms (two frames are ${TWO_FRAMES.toFixed(1)}), and frames a second in motion`);
  console.log(`  ${"".padEnd(22)}  median     p95     fps  frames under 16 ms: after the reply's, and with it`);
  for (const { name, setup, lines } of CASES) {
    const page = await openSandbox(viewport);
    for (const text of setup) await prepare(page, text);
    await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: slowdown });

    /** @type {number[]} */
    const times = [];
    /** @type {number[]} */
    const gaps = [];
    for (let sample = 0; sample < SAMPLES; sample++) {
      times.push(await enterToPaint(page, lines[sample % lines.length]));
      // Later samples are typed over a running motion, as a fast typist would.
      if (sample < 4 * lines.length) gaps.push(...(await frameGaps(page)));
    }
    const framesPerSecond = (1000 * gaps.length) / gaps.reduce((sum, gap) => sum + gap, 0);
    // Apart from the samples, which tracing would slow.
    const { commands } = await trace(page, async () => {
      for (const line of Array(4).fill(lines).flat()) {
        await page.locator("[data-prompt]").fill(line);
        await page.keyboard.press("Enter");
        await frameGaps(page);
      }
    });
    const shares = [1, 0].map((first) => shareOfQuickFrames(commands.flatMap((frames) => frames.slice(first))));
    const figures = [percentile(times, 0.5), percentile(times, 0.95), framesPerSecond];
    console.log(`  ${name.padEnd(22)}${figures.map((figure) => figure.toFixed(1).padStart(8)).join("")}  ${shares.join(", ")}`);
    await page.close();
  }
}
await browser.close();
