// The reader's choices on a ranking, to and from the page's address. A default is left out of it.
import { columnChoices } from "./columns.js";

const SORTS = ["rank", "name", "score", "answer", "beside", "change", "cost"];

/** `unknown` lists what the address asks for that this version does not publish. `keys` are the page's first columns. */
export function read(search, choices, keys) {
  const query = new URLSearchParams(search);
  const unknown = [];
  const position = (name, options, matches = (option) => option === query.get(name)) => {
    const found = query.has(name) ? options.findIndex(matches) : 0;
    if (found < 0) unknown.push(...query.getAll(name).map((value) => `${name}=${value}`));
    return Math.max(found, 0);
  };
  const pairs = JSON.stringify(query.getAll("slice").sort());
  const slice = position("slice", choices.slices, (each) => JSON.stringify([...each.pairs].sort()) === pairs);
  const columns = [firstColumns(choices, slice), ...columnChoices(choices, slice).map(([value]) => value)];
  const sorts = [...SORTS, ...keys, ...choices.slices.map((each) => each.pairs.join()), ...choices.metrics.map(({ name }) => `metric.${name}`)];
  const state = {
    split: choices.splits[position("split", choices.splits)],
    slice,
    metric: position("metric", choices.metrics, (metric) => metric.name === query.get("metric")),
    columns: columns[position("columns", columns)],
    sort: sorts[position("sort", sorts)],
    reversed: query.get("order") === "reversed",
    find: query.get("find") ?? "",
    filters: choices.facets.map(({ name, options }) =>
      position(name, [null, ...options], (option) => option?.value === query.get(name)),
    ),
    embed: query.has("embed"),
  };
  return { state, unknown };
}

/** Within a slice, no table by another tag is published, so the columns there are the other metrics. */
export const firstColumns = (choices, slice) => (slice ? "metrics" : choices.columns);

/** A filter is 0 for any entry, and otherwise its option's position counted from 1. */
export function written(state, choices) {
  const query = new URLSearchParams();
  if (state.split !== choices.splits[0]) query.set("split", state.split);
  for (const pair of choices.slices[state.slice].pairs) query.append("slice", pair);
  if (state.metric) query.set("metric", choices.metrics[state.metric].name);
  if (state.columns !== firstColumns(choices, state.slice)) query.set("columns", state.columns);
  if (state.sort !== SORTS[0]) query.set("sort", state.sort);
  if (state.reversed) query.set("order", "reversed");
  if (state.find) query.set("find", state.find);
  choices.facets.forEach(({ name, options }, position) => {
    if (state.filters[position]) query.set(name, options[state.filters[position] - 1].value);
  });
  if (state.embed) query.set("embed", "1");
  return Object.assign(new URL(location), { search: query, hash: "" });
}
