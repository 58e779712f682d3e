// The visitor's language and theme, which the first screen needs before Rust can say.

/** Android's old name for Indonesian, and its nearest neighbour. */
const ALIASES = new Map([["in", "id"], ["ms", "id"]]);

/**
 * @param {"language" | "theme"} name
 * @returns {string | null}
 */
function chosenBefore(name) {
  try {
    return localStorage.getItem(`quicklist.${name}`);
  } catch {
    // Storage is blocked, so nothing was ever chosen.
    return null;
  }
}

/**
 * @param {string | null} named what the address asks for
 * @param {string} shown what the page speaks now, if it has started
 * @returns {string}
 */
export function pickLanguage(named, shown) {
  const wishes = [named, shown, chosenBefore("language"), ...navigator.languages];
  const codes = wishes.map((tag) => (tag ?? "").toLowerCase().split(/[-_]/)[0]);
  return codes.map((code) => ALIASES.get(code) ?? code).find((code) => Object.keys(TEXTS).includes(code)) ?? "en";
}

/** @returns {void} */
export function startTheme() {
  const theme = chosenBefore("theme");
  document.documentElement.toggleAttribute("data-dark", theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches);
}
