// The explorer's files, each fetched once and only when it is needed.
const source = new URL(document.getElementById("pb-items").dataset.source, location.href);
const loaded = new Map();

export const address = (name) => new URL(name, source).href;

export function load(name, options) {
  if (!loaded.has(name)) {
    const fetched = fetch(address(name), options).then((answer) => (answer.ok ? answer.json() : Promise.reject(answer)));
    fetched.catch(() => loaded.delete(name));
    loaded.set(name, fetched);
  }
  return loaded.get(name);
}

/** One item's record, from chunks that are listed as [first item, file]. Null if there are none. */
export async function recordOf(chunks, position) {
  const chunk = chunks.findLast(([start]) => start <= position);
  return chunk ? (await load(chunk[1]))[position - chunk[0]] : null;
}
