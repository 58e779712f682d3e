// The main path, in a second browser. Puppeteer drives it, because Playwright needs its own build of Firefox.

import { expect, test as base } from "@playwright/test";
import { launch } from "puppeteer-core";
import { Playground } from "./playground.js";

const ONE_FILE = new URL("../../dist/quicklist-playground.html", import.meta.url);
const REPLIES = ".page > [data-reply]";
const PATIENCE = 90_000;

// Each test has a new Firefox, and fails on a page error or a breach of the content policy.
const test = base.extend({
  tab: async ({ viewport }, use) => {
    const browser = await launch({ browser: "firefox", executablePath: process.env.QUICKLIST_FIREFOX, defaultViewport: viewport, timeout: PATIENCE });
    try {
      const [page, faults] = [await browser.newPage(), []];
      page.setDefaultTimeout(PATIENCE);
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      await page.evaluateOnNewDocument(() => addEventListener("securitypolicyviolation", (event) => console.error(`${event.violatedDirective}: ${event.blockedURI}`)));
      await use(new Tab(page));
      expect(faults).toEqual([]);
    } finally {
      await browser.close();
    }
  },
});

class Tab {
  constructor(page) {
    this.page = page;
  }

  async open(site, lesson, language) {
    await this.page.goto(`${site}#lang=${language}&lesson=${lesson}`);
    await this.page.waitForSelector(`html[data-ready][lang=${language}] [data-lesson=${lesson}][aria-current]`);
  }

  async reload() {
    await this.page.reload();
    await this.page.waitForSelector("html[data-ready]");
  }

  async click(action, times = 1) {
    for (let count = 0; count < times; count++) await this.page.locator(`[data-action=${action}]`).click();
  }

  async run(...lines) {
    for (const line of lines) {
      await this.page.type('[data-client="1"] [data-prompt]', line);
      await this.page.keyboard.press("Enter");
    }
  }

  expectTexts(selector) {
    return expect.poll(() => this.page.$$eval(selector, (elements) => elements.map((element) => element.textContent)));
  }

  expectNodes(key) {
    // That reading needs only `evaluate`, which both drivers have.
    return expect.poll(() => new Playground(this.page).nodes(key));
  }
}

test("a tour plays to its end, with replies and drawn nodes", async ({ tab, baseURL }) => {
  await tab.open(baseURL, "bike-repair", "en");
  await tab.click("next", 3);
  await tab.expectTexts(REPLIES).toContain("(integer) 2");
  await tab.expectNodes("bikes:repairs").toEqual([["bike:1", "bike:2"]]);
  await tab.page.waitForSelector('[data-entry="bike:2"]', { visible: true });
  await tab.click("next", 17);
  await tab.expectTexts("#position").toEqual(["Step 21/21"]);
});

test("a lesson of a path plays, with help", async ({ tab, baseURL }) => {
  await tab.open(baseURL, "floats", "zh");
  await tab.click("next");
  await tab.expectTexts("#position").toEqual([expect.stringContaining("第 2/")]);
  await tab.run("INCRBYFLOAT fox 7.25", "help LPOP");
  await tab.expectTexts(REPLIES).toContain('"7.25"');
  await tab.page.waitForSelector("[data-topic] .example", { visible: true });
});

test("the sandbox undoes, and a reload restores its work", async ({ tab, baseURL }) => {
  await tab.open(baseURL, "sandbox", "tr");
  await tab.run("CONFIG SET list-max-listpack-size 2", "RPUSH q a b üç", "FLUSHALL");
  await tab.expectTexts(REPLIES).toEqual(["OK", "(integer) 3", "OK"]);
  await tab.click("undo");
  await tab.expectNodes("q").toEqual([["a", "b"], ["üç"]]);
  await tab.reload();
  await tab.expectNodes("q").toEqual([["a", "b"], ["üç"]]);
  await tab.click("redo");
  await tab.expectNodes("q").toBeNull();
});

test("the one file works from a disk, and keeps its work", async ({ tab }) => {
  await tab.open(ONE_FILE, "floats", "id");
  await tab.run("RPUSH disk a b");
  await tab.expectNodes("disk").toEqual([["a", "b"]]);
  await tab.reload();
  await tab.expectNodes("disk").toEqual([["a", "b"]]);
  expect(await tab.page.$eval(".app", (app) => getComputedStyle(app).position)).toBe("fixed");
});
