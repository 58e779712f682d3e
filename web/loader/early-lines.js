// The first screen's prompt. It keeps what is entered until the engine can run it.

import { part } from "./status.js";

const BUSY_PROMPT_POLL = 50;

const field = /** @type {HTMLInputElement} */ (part("input"));
/**
 * The history's entry holds a copy, which outlasts a reload and needs no storage.
 * @type {string[]}
 */
const lines = history.state?.earlyLines ?? [];

/** @returns {void} */
function showLines() {
  part("ol").replaceChildren(...lines.map((line) => Object.assign(document.createElement("li"), { textContent: line })));
  part("ol").scrollTop = part("ol").scrollHeight;
  part(".early-lines").hidden = lines.length === 0;
}

/**
 * @param {Event} event
 * @param {string} text
 * @returns {void}
 */
function keepLine(event, text) {
  event.preventDefault();
  field.value = "";
  if (!text.trim()) return;
  lines.push(text);
  history.replaceState({ earlyLines: lines }, "");
  showLines();
}

/** @returns {void} */
export function takeEarlyLines() {
  showLines();
  part("form").addEventListener("submit", (event) => keepLine(event, field.value));
  // A text field would join pasted lines into one wrong command.
  field.addEventListener("paste", (event) => {
    const [pasted, { value, selectionStart, selectionEnd }] = [event.clipboardData?.getData("text/plain") ?? "", field];
    if (/[\r\n]/.test(pasted.trim())) keepLine(event, value.slice(0, selectionStart ?? 0) + pasted + value.slice(selectionEnd ?? 0));
  });
  // On a phone, focus would open the keyboard. A frame must not take it from the page around it.
  if (matchMedia("(pointer: fine)").matches && top === self) field.focus();
}

/**
 * @param {import("./main.js").Engine} engine which has opened its first lesson
 * @returns {Promise<void>}
 */
export async function handOverEarlyLines(engine) {
  if (field.value) engine.continue_typing(field.value);
  part("form").remove();
  while (lines.length > 0) {
    // The app's prompt takes nothing while saved work is brought back, or while its client is blocked.
    if (engine.submit(lines[0])) lines.shift();
    else await new Promise((resolve) => setTimeout(resolve, BUSY_PROMPT_POLL));
    if (lines.length !== part("ol").childElementCount) showLines();
  }
}
