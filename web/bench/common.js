// What the page's benchmarks share.

import { chromium } from "@playwright/test";

/** @typedef {import("@playwright/test").Page} Page */

export const LAPTOP = { width: 1366, height: 768 };

export const address = process.env.QUICKLIST_URL ?? "";
export const browser = await chromium.launch({ executablePath: process.env.QUICKLIST_CHROMIUM });

/**
 * @param {{ width: number, height: number }} viewport
 * @param {(page: Page) => Promise<unknown>} [beforeOpening]
 * @returns {Promise<Page>}
 */
export async function openSandbox(viewport, beforeOpening) {
  const page = await browser.newPage({ viewport });
  await beforeOpening?.(page);
  await page.goto(`${address}#lang=en&lesson=sandbox`);
  await page.locator("html[data-ready]").waitFor();
  return page;
}

/**
 * @param {Page} page
 * @param {string} text
 * @returns {Promise<void>}
 */
export async function prepare(page, text) {
  await page.locator("[data-prompt]").fill(text.includes("\n") ? "" : text);
  await page.locator("[data-prompt]").evaluate((field, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    field.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  }, text);
  await page.keyboard.press("Enter");
  await page.locator(".activity").waitFor({ state: "hidden" });
  await page.locator("[data-key]").first().waitFor();
}

/**
 * @param {number[]} values
 * @param {number} share
 * @returns {number}
 */
export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];
}

/**
 * Each line is typed once the last one's motion has ended.
 * @param {Page} page
 * @param {string[]} lines
 * @returns {Promise<number>} the most elements that the page held
 */
export async function typeAndWatch(page, lines) {
  let elements = 0;
  for (const line of lines) {
    await page.locator("[data-prompt]").fill(line);
    await page.keyboard.press("Enter");
    elements = Math.max(elements, await page.evaluate(() => document.getElementsByTagName("*").length));
    await page.evaluate(() => Promise.allSettled(document.getAnimations().map((animation) => animation.finished)));
  }
  return elements;
}

/**
 * From a click on a button to the first task after the frame that shows its result.
 * @param {Page} page
 * @param {string} action
 * @returns {Promise<number>} milliseconds
 */
export function timeClick(page, action) {
  return page.evaluate(async (name) => {
    const [start, busy] = [performance.now(), /** @type {HTMLElement} */ (document.querySelector(".activity"))];
    /** @type {HTMLElement} */ (document.querySelector(`[data-action=${name}]`)).click();
    do await new Promise(requestAnimationFrame);
    while (!busy.hidden);
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - start;
  }, action);
}

/** @type {(count: number, line: (number: number) => string) => string[]} */
export const numbered = (count, line) => Array.from({ length: count }, (_, number) => line(number));

/** @type {(figures: (string | number)[]) => void} */
export const printRow = (figures) => console.log(`| ${figures.map((figure) => (typeof figure === "number" ? figure.toFixed(1) : figure)).join(" | ")} |`);
