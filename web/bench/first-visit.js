import { gzipSync } from "node:zlib";

export const FIRST_VISIT_BUDGET = 300_000;

/**
 * Opens the page and runs its first step. Gives the gzipped size of each file that this fetched.
 * @param {import("@playwright/test").Page} page
 * @param {string} address
 * @returns {Promise<[path: string, bytes: number][]>}
 */
export async function firstVisit(page, address) {
  /** @type {string[]} */
  const urls = [];
  page.on("request", (request) => urls.push(request.url().split("#")[0]));
  await page.goto(address);
  await page.locator("html[data-ready] [data-action=next]").click();
  await page.locator(".page > [data-reply]").waitFor();
  return Promise.all(
    [...new Set(urls)].map(async (url) => [new URL(url).pathname, gzipSync(await (await fetch(url)).arrayBuffer()).length]),
  );
}
