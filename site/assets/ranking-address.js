// The reader's choices on a leaderboard, to and from the page's address. A default is left out of it.

/** `unknown` lists what the address asks for that this version does not publish. */
export function read(search, choices, columns) {
  const query = new URLSearchParams(search);
  const unknown = [];
  const position = (name, options, matches) => {
    const found = query.has(name) ? options.findIndex(matches) : 0;
    if (found < 0) unknown.push(...query.getAll(name).map((value) => `${name}=${value}`));
    return Math.max(found, 0);
  };
  const pairs = JSON.stringify(query.getAll("slice").sort());
  const state = {
    split: choices.splits[position("split", choices.splits, (split) => split === query.get("split"))],
    slice: position("slice", choices.slices, (slice) => JSON.stringify([...slice.pairs].sort()) === pairs),
    metric: position("metric", choices.metrics, (metric) => metric.name === query.get("metric")),
    sort: columns[position("sort", columns, (column) => column === query.get("sort"))],
    reversed: query.get("order") === "reversed",
    find: query.get("find") ?? "",
    filters: choices.facets.map(({ name, options }) =>
      position(name, [null, ...options], (option) => option?.value === query.get(name)),
    ),
  };
  return { state, unknown };
}

/** A filter is 0 for any entry, and otherwise its option's position counted from 1. */
export function written(state, choices, columns) {
  const query = new URLSearchParams();
  if (state.split !== choices.splits[0]) query.set("split", state.split);
  for (const pair of choices.slices[state.slice].pairs) query.append("slice", pair);
  if (state.metric) query.set("metric", choices.metrics[state.metric].name);
  if (state.sort !== columns[0]) query.set("sort", state.sort);
  if (state.reversed) query.set("order", "reversed");
  if (state.find) query.set("find", state.find);
  choices.facets.forEach(({ name, options }, position) => {
    if (state.filters[position]) query.set(name, options[state.filters[position] - 1].value);
  });
  return Object.assign(new URL(location), { search: query, hash: "" });
}
