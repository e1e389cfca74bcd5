// Makes elements and downloads. Children that are strings become text, so nothing from data is parsed as HTML.

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Has the browser save a blob under a name, which is stripped of what a file system might refuse. */
export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name.replace(/[^\p{L}\p{N}._-]+/gu, "-") }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
