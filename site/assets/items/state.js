// What the reader has chosen. The address is its only store.
import { t } from "../words.js";

export const splitTitles = () => ({ clean: t("Clean"), flagged: t("Flagged"), mixed: t("Mixed"), untested: t("Untested") });

const folded = (text) => text.normalize("NFKC").toLowerCase();

/** The choices in the address. Values that this version lacks are ignored, and listed in `unknown`. */
export function read(index) {
  const given = new URLSearchParams(location.search);
  const unknown = [];
  const pick = (key, values) => {
    const position = values.indexOf(given.get(key));
    if (position < 0 && given.get(key)) unknown.push(`${key}=${given.get(key)}`);
    return position;
  };
  const splits = index.items[0][2] ? ["all", ...Object.keys(splitTitles())] : ["all"];
  return {
    entry: index.entries[Math.max(0, pick("entry", index.entries.map((entry) => entry.id)))],
    item: pick("item", index.items.map(([id]) => id)),
    outcome: pick("outcome", index.outcomes.map((outcome) => outcome.name)),
    split: splits[pick("split", splits)] ?? "all",
    tags: index.tags.map((tag) => pick(tag.key, tag.values)),
    search: given.get("search") ?? "",
    page: Math.max(1, parseInt(given.get("page"), 10) || 1),
    unknown,
  };
}

/** The positions of the items that pass the filters. */
export function matches(index, state) {
  const words = folded(state.search).split(/\s+/).filter(Boolean);
  return [...index.items.keys()].filter((position) => {
    const [id, question, split, tags] = index.items[position];
    return (
      (state.outcome < 0 || state.entry?.fared[position] === state.outcome) &&
      (state.split === "all" || state.split === split) &&
      state.tags.every((value, tag) => value < 0 || tags[tag].includes(value)) &&
      words.every((word) => folded(`${id} ${question}`).includes(word))
    );
  });
}

/** This address with some parameters changed. An empty value removes one. */
export function changed(changes) {
  const given = new URLSearchParams(location.search);
  for (const [key, value] of Object.entries(changes)) value ? given.set(key, value) : given.delete(key);
  return location.pathname + (given.size ? `?${given}` : "");
}
