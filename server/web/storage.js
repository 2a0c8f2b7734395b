// Web storage that may be missing: a browser that blocks it throws on first touch, and the board
// then just forgets its settings.

/** @param {"localStorage" | "sessionStorage"} area */
function storage(area) {
  /** @type {Map<string, string>} */
  const fallback = new Map();
  return {
    /** @param {string} key */
    get(key) {
      try {
        return fallback.get(key) ?? window[area].getItem(`tengen.${key}`);
      } catch {
        return null;
      }
    },
    /** @param {string} key @param {string} value */
    set(key, value) {
      try {
        window[area].setItem(`tengen.${key}`, value);
      } catch {
        fallback.set(key, value);
      }
    },
  };
}

export const preferences = storage("localStorage");
export const tabStorage = storage("sessionStorage");
