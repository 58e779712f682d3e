/** @import * as Api from "./index.js" */
/** @typedef {typeof import("./wasm/npm.js")} Glue */

/** @type {Promise<ReturnType<typeof bind>> | undefined} */
let loading;
/** @type {Glue | undefined} */
let engine;

/**
 * Not a static import, whose failure could not say what to do.
 * @returns {Promise<Glue>}
 */
async function importGlue() {
  try {
    return await import("./wasm/npm.js");
  } catch (cause) {
    throw new Error("the engine is missing: an install from git builds it with a script, so install again without --ignore-scripts, or in a checkout run `cargo xtask package`", { cause });
  }
}

/**
 * @param {Glue} glue
 * @param {Api.Options["wasm"]} source
 * @returns {Promise<ReturnType<typeof bind>>}
 */
async function load(glue, source = new URL("./wasm/npm_bg.wasm", import.meta.url)) {
  // Node's fetch reads no files. The name is a variable so that no bundler looks for the module.
  const files = "node:fs/promises";
  const isFile = source instanceof URL && source.protocol === "file:";
  const module = isFile ? (await import(/* webpackIgnore: true */ /* @vite-ignore */ files)).readFile(source) : source;
  ({ memory } = await glue.default({ module_or_path: module }));
  engine = glue;
  glue.setReader(readReply);
  resizeWords(USUAL_WORD_BYTES);
  return bind(glue);
}

/**
 * Adds the methods that take words.
 * @param {Glue} glue
 * @returns {new (limits: Api.Limits) => Api.Database}
 */
function bind(glue) {
  class Client extends glue.Client {
    /** @type {Api.Client["call"]} */
    call(...words) {
      const address = this.callWords(writeWords(words), Date.now());
      const reply = readReply(address);
      const hasFailed = heap[address] === ERROR;
      releaseWords();
      if (hasFailed) throw reply;
      return reply;
    }

    /** @type {Api.Client["wait"]} */
    wait(...words) {
      try {
        return this.waitWords(writeWords(words));
      } catch (error) {
        return Promise.reject(error);
      } finally {
        releaseWords();
      }
    }
  }

  return class Database extends glue.Database {
    /** @type {Api.Database["connect"]} */
    connect() {
      return new Client(this);
    }

    /** @type {Api.Database["layout"]} */
    layout(key, database) {
      return this.layoutOfWord(writeWords([key]), database);
    }
  };
}

/** @type {typeof Api.open} */
export async function open({ wasm, ...limits } = {}) {
  const glue = await importGlue();
  const Database = await (loading ??= load(glue, wasm)).catch((cause) => {
    loading = undefined;
    throw new Error("the engine's wasm did not load: pass its address or bytes as `open({ wasm })`, or in a checkout run `cargo xtask package`", { cause });
  });
  return new Database(limits);
}

/** @type {typeof Api.check} */
export function check(transcript) {
  if (!engine) throw new Error("check needs the engine: `await open()` first");
  return engine.check(transcript);
}

// Words and replies cross in two buffers in the wasm's memory. `src/wire.rs` gives their format.

const NULL = 0, TEXT = 1, BYTES = 2, ERROR = 3, COUNT = 4, NUMBER = 5, BIGINT = 6, ARRAY = 7, SHORT_ASCII = 8, RUN = 10, SLICE = 11;
const USUAL_WORD_BYTES = 1 << 16;
const KEPT_WORD_BYTES = 1 << 20;
/** Up to this length, a loop over ASCII is faster than a call to the encoder. */
const SHORT_TEXT = 24;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
/** @type {WebAssembly.Memory} */
let memory;
let heap = new Uint8Array();
let view = new DataView(heap.buffer);
let wordsAt = 0;
let wordsRoom = 0;
let readAt = 0;
let run = "";
let runAt = 0;

/**
 * A memory that grows leaves its old views empty.
 * @returns {void}
 */
function refresh() {
  if (heap.length > 0) return;
  heap = new Uint8Array(memory.buffer);
  view = new DataView(memory.buffer);
}

/**
 * @param {number} bytes
 * @returns {void}
 */
function resizeWords(bytes) {
  wordsAt = /** @type {Glue} */ (engine).resizeWords(bytes);
  wordsRoom = bytes;
  refresh();
}

/** @returns {void} */
function releaseWords() {
  if (wordsRoom > KEPT_WORD_BYTES) resizeWords(USUAL_WORD_BYTES);
}

/**
 * Gives how many bytes they take.
 * @param {Api.Argument[]} words
 * @returns {number}
 */
function writeWords(words) {
  refresh();
  let used = 0;
  for (const given of words) {
    const word = typeof given === "number" || typeof given === "bigint" ? `${given}` : given;
    const start = used + 4;
    // UTF-8 takes three bytes at most for each of a string's units.
    const length = typeof word === "string" && start + 3 * word.length <= wordsRoom ? writeText(word, wordsAt + start) : writeBytes(word, start);
    view.setUint32(wordsAt + used, length, true);
    used = start + length;
  }
  return used;
}

/**
 * @param {string} text
 * @param {number} address
 * @returns {number}
 */
function writeText(text, address) {
  const bytes = heap, length = text.length;
  if (length <= SHORT_TEXT) {
    let bitsSeen = 0;
    for (let at = 0; at < length; at++) bitsSeen |= bytes[address + at] = text.charCodeAt(at);
    if (bitsSeen < 0x80) return length;
  }
  return encoder.encodeInto(text, bytes.subarray(address, address + 3 * length)).written;
}

/**
 * @param {unknown} word
 * @param {number} start
 * @returns {number}
 */
function writeBytes(word, start) {
  const bytes = typeof word === "string" ? encoder.encode(word) : word;
  if (!(bytes instanceof Uint8Array)) throw new Error("an argument must be a string, a number, a bigint or a Uint8Array");
  if (start + bytes.length > wordsRoom) resizeWords(start + (start >>> 1) + bytes.length + USUAL_WORD_BYTES);
  heap.set(bytes, wordsAt + start);
  return bytes.length;
}

/**
 * @param {number} address
 * @returns {Api.Reply}
 */
function readReply(address) {
  refresh();
  readAt = address;
  return readItem();
}

/** @returns {Api.Reply} */
function readItem() {
  const kind = heap[readAt];
  const count = view.getUint32(readAt + 1, true);
  readAt += 5;
  switch (kind) {
    case COUNT: return count;
    case SHORT_ASCII: return readShortAscii(count);
    case TEXT: return readText(count);
    case SLICE: return run.slice(runAt, (runAt += count));
    case RUN: {
      [run, runAt] = [readText(count), 0];
      return readItem();
    }
    case NULL: return null;
    case BYTES: return heap.slice(readAt, (readAt += count));
    case ERROR: return new Error(readText(count));
    case NUMBER: return Number.parseFloat(readText(count));
    case BIGINT: return BigInt(readText(count));
    case ARRAY: {
      const items = [];
      while (items.length < count) items.push(readItem());
      return items;
    }
    default: {
      const map = new Map();
      for (let left = count; left > 0; left -= 2) map.set(readItem(), readItem());
      return map;
    }
  }
}

/**
 * @param {number} length
 * @returns {string}
 */
function readText(length) {
  return decoder.decode(heap.subarray(readAt, (readAt += length)));
}

/**
 * Up to sixteen bytes. Reading too many and cutting is faster than a loop, and than the decoder.
 * @param {number} length
 * @returns {string}
 */
function readShortAscii(length) {
  const b = heap, at = readAt;
  readAt += length;
  const text = length <= 8
    ? String.fromCharCode(b[at], b[at + 1], b[at + 2], b[at + 3], b[at + 4], b[at + 5], b[at + 6], b[at + 7])
    : String.fromCharCode(
      b[at], b[at + 1], b[at + 2], b[at + 3], b[at + 4], b[at + 5], b[at + 6], b[at + 7],
      b[at + 8], b[at + 9], b[at + 10], b[at + 11], b[at + 12], b[at + 13], b[at + 14], b[at + 15],
    );
  return text.slice(0, length);
}
