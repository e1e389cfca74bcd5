// Texts and numbers as the rendered pages show them.
import catalog from "./catalog.js";

const WIDE = /[\u3000-\u30ff\u4e00-\u9fff\uff00-\uffef]/;

/** A whole sentence in the site's language, with its {names} filled in. Plain text: never give it to innerHTML. */
export function t(text, values = {}) {
  const wording = Object.hasOwn(catalog, text) ? catalog[text] : text;
  return wording.replace(/( ?)\{(\w+)\}( ?)/g, (whole, before, name, after, at) => {
    // As `filled` in language.py: no space is left between two Chinese characters.
    const value = String(values[name]);
    const between = (space, left, right) => (WIDE.test(left) && WIDE.test(right) ? "" : space);
    return between(before, wording[at - 1], value[0]) + value + between(after, value.at(-1), wording[at + whole.length]);
  });
}
