// What a page holds after a garbage collection.

/** @typedef {import("@playwright/test").Page} Page */
/** @typedef {Record<"wasmBytes" | "heapBytes" | "savedCharacters" | "nodes" | "listeners" | "animations" | "timers", number>} Holdings */

/**
 * The page notes what the browser cannot list. Call this before it opens.
 * @param {Page} page
 * @returns {Promise<unknown>}
 */
export function watchHoldings(page) {
  return page.addInitScript(() => {
    const { setTimeout: set, clearTimeout: clear } = window;
    const [{ animate }, { instantiate }] = [Element.prototype, WebAssembly];
    const timers = new Set();
    /** @type {WeakRef<Animation>[]} */
    let animations = [];
    /** @type {WebAssembly.Memory | undefined} */
    let memory;
    Element.prototype.animate = function (keyframes, timing) {
      const animation = animate.call(this, keyframes, timing);
      animations.push(new WeakRef(animation));
      return animation;
    };
    Object.assign(WebAssembly, {
      async instantiate(/** @type {WebAssembly.Module} */ module, /** @type {WebAssembly.Imports} */ imports) {
        const instance = await instantiate(module, imports);
        memory ??= Object.values(instance.exports).find((value) => value instanceof WebAssembly.Memory);
        return instance;
      },
    });
    Object.assign(window, {
      setTimeout(/** @type {() => void} */ callback, /** @type {number} */ delay) {
        const timer = set(() => timers.delete(timer) && callback(), delay);
        timers.add(timer);
        return timer;
      },
      clearTimeout: (/** @type {number} */ timer) => timers.delete(timer) && clear(timer),
      // `getAnimations` would miss those whose elements have left the page.
      finishAnimations: () => animations.map((it) => it.deref()).forEach((it) => it?.playState === "running" && it.finish()),
      notedHoldings() {
        animations = animations.filter((animation) => animation.deref());
        const savedCharacters = Object.values(sessionStorage).join("").length;
        return { wasmBytes: memory?.buffer.byteLength, savedCharacters, animations: animations.length, timers: timers.size };
      },
    });
  });
}

/**
 * Nodes and animations count whether or not they are in the page. Wasm memory never shrinks, so it is a peak.
 * @param {Page} page
 * @returns {Promise<Holdings>}
 */
export async function holdings(page) {
  const session = await page.context().newCDPSession(page);
  await page.evaluate(async () => {
    Reflect.get(window, "finishAnimations")();
    // The browser lets go of what it last drew only with a later frame.
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });
  await session.send("HeapProfiler.collectGarbage");
  const noted = await page.evaluate(() => Reflect.get(window, "notedHoldings")());
  // Again, for the notes that have just been dropped.
  await session.send("HeapProfiler.collectGarbage");
  const { nodes, jsEventListeners: listeners } = await session.send("Memory.getDOMCounters");
  const { usedSize: heapBytes } = await session.send("Runtime.getHeapUsage");
  await session.detach();
  return { ...noted, heapBytes, nodes, listeners };
}
