// Starts the one-file playground: gives each packed file an address, then runs the usual loader.

import { decompress, default as __wbg_init } from "../pkg/wasm/unpacker/unpacker.js";

/** Each comes after those that it imports. */
const MODULES = ["languages.js", "page.js", "loader.js"];

/**
 * @param {string} id of an element; its text is from `as_text` in xtask/src/publish.rs
 * @returns {Uint8Array<ArrayBuffer>}
 */
function readBytes(id) {
  const { text, dataset } = /** @type {HTMLScriptElement} */ (document.getElementById(id));
  let [number, place] = [0, 0];
  return new Uint8Array(Number(dataset.bytes)).map(() => {
    while (number < 2 ** 24) {
      const code = text.charCodeAt(place++);
      number = number * 63_216 + code - (code < 0xd800 ? 0x100 : 0x900);
    }
    const byte = number % 256;
    number = (number - byte) / 256;
    return byte;
  });
}

/**
 * @param {string | undefined} href
 * @returns {Promise<unknown>}
 */
function addStyles(href) {
  const link = document.head.appendChild(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
  return new Promise((resolve) => link.addEventListener("load", resolve));
}

/** @returns {Promise<Map<string, Blob>>} */
async function unpack() {
  await __wbg_init({ module_or_path: readBytes("unpacker") });
  const bytes = /** @type {Uint8Array<ArrayBuffer>} */ (decompress(readBytes("packed")));
  let end = bytes.indexOf(10) + 1;
  /** @type {[name: string, length: number][]} */
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return new Map(index.map(([name, length]) => [name, new Blob([bytes.subarray(end, (end += length))], { type: name.endsWith(".css") ? "text/css; charset=utf-8" : name.endsWith(".wasm") ? "application/wasm" : "" })]));
}

try {
  const files = await unpack();
  const addresses = new Map([...files].map(([name, file]) => [name, URL.createObjectURL(file)]));
  for (const name of MODULES) {
    const source = (await files.get(name)?.text()) ?? "";
    const linked = source.replace(/from ?"\.\/(.+?)"/g, (_, imported) => `from "${addresses.get(imported)}"`);
    addresses.set(name, URL.createObjectURL(new Blob([linked], { type: "text/javascript" })));
  }
  await addStyles(addresses.get("style.css"));
  Object.assign(globalThis, { packedFiles: addresses });
  await import(addresses.get("loader.js") ?? "");
} catch (error) {
  document.documentElement.dataset.failed = "";
  throw error;
}
