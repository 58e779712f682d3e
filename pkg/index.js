import init, { Database } from "./wasm/npm.js";

export { check } from "./wasm/npm.js";

/** @type {Promise<unknown> | undefined} */
let loading;

/** @returns {Promise<unknown>} */
async function load() {
  const url = new URL("./wasm/npm_bg.wasm", import.meta.url);
  // Node's fetch reads no files.
  const source = url.protocol === "file:" ? (await import("node:fs/promises")).readFile(url) : url;
  return init({ module_or_path: source });
}

/**
 * Loads the engine, and gives a new, empty database.
 * @returns {Promise<Database>}
 */
export async function open() {
  await (loading ??= load());
  return new Database();
}
