// The explorer's files, each fetched once and only when it is needed.
const source = new URL(document.getElementById("pb-items").dataset.source, location.href);
const GZIP = 0x1f;
const loaded = new Map();

export const address = (name) => new URL(name, source).href;

/** By its first byte and not its name, since some servers unpack a .gz on the way. */
async function parsed(answer) {
  if (!answer.ok) throw new Error(`${answer.status}: ${answer.url}`);
  const bytes = new Uint8Array(await answer.arrayBuffer());
  const stream = new Blob([bytes]).stream();
  return new Response(bytes[0] === GZIP ? stream.pipeThrough(new DecompressionStream("gzip")) : stream).json();
}

export function load(name, options) {
  if (!loaded.has(name)) {
    const fetched = fetch(address(name), options).then(parsed);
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
