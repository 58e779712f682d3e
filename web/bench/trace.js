// The main thread's work, from Chromium's trace.

import { browser, percentile } from "./common.js";

/** @typedef {{ name: string, ts: number, dur?: number, pid: number, tid: number, args: { data?: { type?: string } } }} TraceEvent */

/**
 * In milliseconds, while `work` runs: the longest task, and the sum of the tasks for each frame. Each
 * command has the frames from the one that holds its Enter until the next line is typed.
 * @param {import("@playwright/test").Page} page
 * @param {() => Promise<unknown>} work
 * @returns {Promise<{ longest: number, frames: number[], commands: number[][] }>}
 */
export async function trace(page, work) {
  await browser.startTracing(page, { categories: ["devtools.timeline", "disabled-by-default-devtools.timeline"] });
  await work();
  /** @type {TraceEvent[]} */
  const events = JSON.parse((await browser.stopTracing()).toString()).traceEvents;
  const thread = events.find(({ args }) => args?.data?.type === "keydown");
  const own = events.filter(({ pid, tid }) => pid === thread?.pid && tid === thread?.tid).toSorted((a, b) => a.ts - b.ts);
  const [tasks, frames] = [[0], [0]];
  /** @type {{ first: number, end?: number }[]} */
  const spans = [];
  for (const { name, dur = 0, args } of own) {
    const [frame, event, span] = [frames.length - 1, name === "EventDispatch" && args.data?.type, spans.at(-1)];
    if (event === "keydown") spans.push({ first: frame });
    if (event === "input" && span) span.end ??= Math.max(frame, span.first + 1);
    if (name === "Commit") frames.push(0);
    if (name !== "RunTask") continue;
    tasks.push(dur / 1000);
    frames[frame] += dur / 1000;
  }
  return { longest: percentile(tasks, 1), frames, commands: spans.map(({ first, end }) => frames.slice(first, end)) };
}

/**
 * @param {number[]} frames
 * @returns {string}
 */
export function shareOfQuickFrames(frames) {
  return `${((100 * frames.filter((work) => work < 16).length) / frames.length).toFixed(1)}% of ${frames.length}`;
}
