// Texts and numbers as the rendered pages show them.
import catalog from "./catalog.js";

/** A whole sentence in the site's language, with its {names} filled in. Plain text: never give it to innerHTML. */
export function t(text, values = {}) {
  return (Object.hasOwn(catalog, text) ? catalog[text] : text).replace(/\{(\w+)\}/g, (_, name) => values[name]);
}
