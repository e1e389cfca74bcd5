// The Compare page: keeps the two entries in the address, fetches their files, and shows what Python computed.
import { showForest } from "./forest.js";
import { markSame, showItems } from "./items.js";
import { rowsOf, signed } from "./pair.js";
import { element } from "../dom.js";
import { t } from "../words.js";

function verdictOf(index, a, b, row) {
  const headed = (verdict) => t("{metric} on {items}: {verdict}", { metric: index.metric, items: row.table.of, verdict });
  if (row.value === null) return [headed(t("These two cannot be compared: {metric} is undefined for one of them.", index))];
  const [winner, loser] = row.verdict < 0 ? [b, a] : [a, b];
  const names = { winner: winner.name, loser: loser.name };
  const value = index.isShare ? t("{n} points", { n: signed(row.value) }) : signed(row.value);
  const standing = ({ name }, n) => {
    const [rank, range] = row.ranks[n] ?? ["–", "–"];
    return t("{name} scores {value}, and is ranked {rank} (range {range}).", { name, value: row.scores[n], rank, range });
  };
  if (row.same) return [headed(t("{a} and {b} score the same on every item.", { a: a.name, b: b.name })), [a, b].map(standing).join(" ")];
  const sentences = [
    ...[a, b].map(standing),
    t("{a} minus {b} is {value} (95% interval {low} to {high}).", { a: a.name, b: b.name, value, low: signed(row.low), high: signed(row.high) }),
    index.higherIsBetter ? "" : t("Lower is better."),
  ];
  const headlines = [
    t("{winner} and {loser} cannot be told apart.", names),
    t("{winner} is ahead of {loser}, but among {count} entries that could still be chance.", { ...names, count: index.entries.length }),
    t("{winner} is ahead of {loser} by more than noise.", names),
  ];
  return [headed(headlines[Math.abs(row.verdict)]), sentences.filter(Boolean).join(" ")];
}

/** Fills a menu with [value, label], and hides it if it leaves no choice. */
function offer(select, choices, asked) {
  select.replaceChildren(...[...new Map(choices)].map(([value, label]) => new Option(label, value, false, value === asked)));
  select.closest("label").hidden = select.length < 2;
}

const keyOf = (pairs) => JSON.stringify([...pairs].sort());

async function start(root) {
  const control = (name) => root.querySelector(`[name=${name}]`);
  const [first, second, by, split, slice] = ["a", "b", "by", "split", "slice"].map(control);
  const pair = root.querySelector(".pb-pair");
  const say = (...lines) => root.querySelector(".pb-verdict").replaceChildren(...lines.map((line) => element("p", {}, line)));
  const fail = () => {
    pair.hidden = true;
    say(t("The comparison could not be loaded. Reload the page to try again."));
  };
  const files = new Map();
  const load = (name, options) => {
    const fetched = async () => {
      const answer = await fetch(root.dataset.files + name, options);
      if (!answer.ok) throw new Error(answer.statusText);
      return answer.json();
    };
    if (!files.has(name)) files.set(name, fetched());
    return files.get(name);
  };

  // The other files are named by their content, so a fresh index is all that keeps two builds apart.
  const index = await load("index.json", { cache: "no-cache" }).catch(fail);
  if (!index) return;
  const ids = index.entries.map((entry) => entry.id);
  for (const select of [first, second]) select.replaceChildren(...index.entries.map((entry) => new Option(entry.label, entry.id)));

  const asked = new URLSearchParams(location.search);
  const known = (name) => ids.find((id) => id === asked.get(name));
  first.value = known("a") ?? ids.find((id) => id !== known("b"));
  second.value = known("b") ?? ids.find((id) => id !== first.value);
  const sliced = index.tables.filter((table) => table.by);
  const askedSlice = sliced.find((table) => keyOf(table.pairs) === keyOf(asked.getAll("slice")));
  offer(split, index.tables.filter((table) => !table.by).map((table) => [table.split, table.label]), asked.get("split"));
  offer(slice, [["[]", t("No slice")], ...sliced.map((table) => [keyOf(table.pairs), `${table.tags}: ${table.label}`])], keyOf(asked.getAll("slice")));
  offer(by, sliced.map((table) => [table.by, table.group]), asked.get("by") ?? askedSlice?.by);
  let unknown = ["a", "b"].filter((name) => asked.has(name) && !known(name)).map((name) => asked.get(name));
  const banner = root.querySelector(".pb-banner");
  banner.hidden = [null, index.metricName].includes(asked.get("metric"));
  if (!banner.hidden) banner.textContent = t("Your link chose another metric. This verdict is on {metric}, the metric that ranks.", index);

  let latest = 0;
  async function show() {
    const turn = ++latest;
    if (first.value === second.value) {
      pair.hidden = true;
      return say(t("Choose two different entries."));
    }
    const side = async (at) => ({ ...index.entries[at], at, ...(await load(index.entries[at].file)) });
    const [a, b, items] = await Promise.all([side(first.selectedIndex), side(second.selectedIndex), index.items && load(index.items.file)]);
    if (turn !== latest) return;
    const rows = rowsOf(index, a, b);
    if (items) markSame(rows, items, a, b);
    const notices = unknown.map((name) => t("There is no scored entry “{name}”, so another is shown.", { name }));
    const own = rows.filter(({ table }) => table.split === split.value);
    const chosen = own.find(({ table }) => keyOf(table.pairs) === slice.value) ?? own[0];
    if (keyOf(chosen.table.pairs) !== slice.value) notices.push(t("This pair has no figures on that slice here, so the whole split is shown."));
    say(...verdictOf(index, a, b, chosen), ...notices);
    showForest(root.querySelector(".pb-forest"), index, a, b, [...rows.filter(({ table }) => !table.by), ...own.filter(({ table }) => table.by && table.by === by.value)], chosen);
    pair.hidden = false;
    if (items) showItems(root.querySelector(".pb-disagree"), items, chosen.table, index.items.higherIsBetter, a, b, history.state?.shown ?? []);
  }

  function changed({ target } = {}) {
    if (target === slice && slice.selectedIndex) by.value = sliced.find((table) => keyOf(table.pairs) === slice.value).by;
    const address = new URL(location);
    const chosen = [first, second, ...[by, split].filter((select) => select.selectedIndex > 0)];
    address.search = new URLSearchParams([...chosen.map((select) => [select.name, select.value]), ...JSON.parse(slice.value).map((each) => ["slice", each])]);
    history.replaceState(null, "", address);
    unknown = [];
    banner.hidden = true;
    show().catch(fail);
  }
  // The browser cannot bring a reader back to a place that a script has yet to draw.
  root.addEventListener("click", ({ target }) => {
    const shown = [...root.querySelectorAll(".pb-disagree ul")].map((list) => list.children.length);
    if (target.closest("a")) history.replaceState({ top: scrollY, shown }, "");
  });
  root.addEventListener("change", changed);
  control("swap").addEventListener("click", () => {
    [first.value, second.value] = [second.value, first.value];
    changed();
  });
  await show().catch(fail);
  if (history.state?.top) scrollTo(0, history.state.top);
}

document$.subscribe(() => document.querySelectorAll("#pb-compare").forEach(start));
