// Reads the address, fetches the language beside the wasm, and hands both to Rust.

import { languages, lessonsApart } from "./languages.js";
import init, { add_lesson, add_reference, fetch_failed, open, rescue } from "./page.js";

/** Android's old name for Indonesian, and its nearest neighbour. */
const ALIASES = new Map([["in", "id"], ["ms", "id"]]);

/** @type {string | undefined} */
let shownLanguage;
let latestVisit = 0;

/**
 * @param {string} name one of the site's files, which the one-file playground has in memory
 * @returns {URL}
 */
function locate(name) {
  const { packedFiles } = /** @type {{ packedFiles?: Map<string, string> }} */ (globalThis);
  return new URL(packedFiles?.get(name) ?? name, import.meta.url);
}

/** @returns {string | null} */
function chosenBefore() {
  try {
    return localStorage.getItem("quicklist.language");
  } catch {
    // Storage is blocked, so nothing was ever chosen.
    return null;
  }
}

/**
 * @param {string | null} named what the address asks for
 * @returns {string}
 */
function pickLanguage(named) {
  const wishes = [named, shownLanguage, chosenBefore(), ...navigator.languages];
  const codes = wishes.map((tag) => (tag ?? "").toLowerCase().split(/[-_]/)[0]);
  return codes.map((code) => ALIASES.get(code) ?? code).find((code) => languages.includes(code)) ?? "en";
}

/**
 * @param {string} name a language, or that with `.help` or a lesson's id
 * @returns {Promise<Uint8Array>}
 */
async function fetchPack(name) {
  const response = await fetch(locate(`lang/${name}.bin`));
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** @type {string | undefined} */
let referenceLanguage;

/** @returns {Promise<void>} */
async function fetchReference() {
  const language = shownLanguage;
  if (language === undefined || language === referenceLanguage) return;
  referenceLanguage = language;
  // Without it, help still has the syntax and the cost, and asks again next time.
  const bytes = await fetchPack(`${language}.help`).catch(() => (referenceLanguage = undefined));
  if (bytes) add_reference(language, bytes);
}

/** @returns {Promise<void>} */
async function fetchCourse() {
  const language = shownLanguage ?? "";
  const ids = [...lessonsApart];
  // All at once, so that the list of exercises is not drawn again under the teacher's hand.
  const files = await Promise.all(ids.map((id) => fetchPack(`${language}.${id}`).catch(() => undefined)));
  files.forEach((bytes, place) => bytes && add_lesson(language, ids[place], bytes));
}

/**
 * Plain HTTP, a sandboxed frame and blocked storage allow no service worker. The page then needs its network.
 * @returns {Promise<void>}
 */
async function keepForOffline() {
  const { dataset } = document.documentElement;
  // A blog's reader did not ask for the whole course.
  if ("hosted" in dataset && !("embedded" in dataset)) await navigator.serviceWorker.register("offline.js");
}

const wasm = init({ module_or_path: locate("page_bg.wasm") });
let hasEngine = false;

/** @returns {boolean} whether the app has crashed */
function handleCrash() {
  return hasEngine && rescue();
}

/** @returns {Promise<void>} */
async function visit() {
  const number = ++latestVisit;
  // A link may have passed through HTML, or have been encoded once more.
  const fragment = location.hash.slice(1).replace(/&amp;|%26/g, "&").replace(/%3D/gi, "=");
  const address = new URLSearchParams(fragment);
  const language = pickLanguage(address.get("lang"));
  const lesson = address.get("lesson");
  const root = document.documentElement;
  delete root.dataset.ready;
  try {
    const isApart = lessonsApart.has(lesson ?? "");
    const [pack, body] = await Promise.all([
      language === shownLanguage ? undefined : fetchPack(language),
      isApart ? fetchPack(`${language}.${lesson}`) : undefined,
      wasm,
    ]);
    hasEngine = true;
    // A slow language must not overtake a later choice.
    if (number !== latestVisit) return;
    open(pack, fragment, body);
    if (pack) referenceLanguage = undefined;
    shownLanguage = language;
    fetchReference();
    keepForOffline().catch(() => {});
  } catch (error) {
    if (handleCrash()) throw error;
    if (shownLanguage === undefined) {
      root.dataset.failed = "";
      throw error;
    }
    if (number === latestVisit) fetch_failed(language !== shownLanguage);
  }
}

addEventListener("error", handleCrash);
addEventListener("course", fetchCourse);
addEventListener("reference", fetchReference);
addEventListener("hashchange", visit);
await visit();
