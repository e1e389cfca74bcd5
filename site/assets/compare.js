// The Compare page: keeps the two entries in the address, fetches their files, and shows what Python computed.
import { showForest } from "./compare-forest.js";
import { showItems } from "./compare-items.js";
import { element, rowsOf, signed } from "./compare-pair.js";
import { t } from "./words.js";

function verdictOf(index, a, b, row) {
  const headed = (verdict) => t("{metric} on {items}: {verdict}", { metric: index.metric, items: row.table.of, verdict });
  if (row.value === null) return [headed(t("These two cannot be compared: {metric} is undefined for one of them.", index))];
  const [winner, loser] = row.verdict < 0 ? [b, a] : [a, b];
  const names = { winner: winner.name, loser: loser.name };
  const value = index.isShare ? t("{n} points", { n: signed(row.value) }) : signed(row.value);
  const numbers = { x: row.scores[0], y: row.scores[1], value };
  const [[first, firstRange], [second, secondRange]] = row.ranks.map((rank) => rank ?? ["–", "–"]);
  const sentences = [
    t("They score {x} against {y}: a difference of {value} (95% interval {low} to {high}).", { ...numbers, low: signed(row.low), high: signed(row.high) }),
    index.higherIsBetter ? "" : t("Lower is better."),
    t("They are ranked {first} (range {firstRange}) and {second} (range {secondRange}).", { first, firstRange, second, secondRange }),
  ];
  const headlines = [
    t("{winner} and {loser} cannot be told apart.", names),
    t("{winner} is ahead of {loser}, but among {count} entries that could still be chance.", { ...names, count: index.entries.length }),
    t("{winner} is ahead of {loser} by more than noise.", names),
  ];
  return [headed(headlines[Math.abs(row.verdict)]), sentences.filter(Boolean).join(" ")];
}

/** Fills a menu, and hides it if it leaves no choice. */
function offer(select, choices, asked) {
  select.replaceChildren(...[...new Map(choices)].map(([value, label]) => new Option(label, value, false, value === asked.get(select.name))));
  select.closest("label").hidden = select.length < 2;
}

async function start(root) {
  const control = (name) => root.querySelector(`[name=${name}]`);
  const [first, second, by, split] = ["a", "b", "by", "split"].map(control);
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
  for (const select of [first, second]) select.replaceChildren(...index.entries.map((entry) => new Option(entry.name, entry.id)));

  const asked = new URLSearchParams(location.search);
  const known = (name) => ids.find((id) => id === asked.get(name));
  first.value = known("a") ?? ids.find((id) => id !== known("b"));
  second.value = known("b") ?? ids.find((id) => id !== first.value);
  offer(by, index.tables.filter((table) => table.by).map((table) => [table.by, table.group]), asked);
  offer(split, index.tables.filter((table) => table.split).map((table) => [table.split, table.label]), asked);
  let unknown = ["a", "b"].filter((name) => asked.has(name) && !known(name)).map((name) => asked.get(name));
  const banner = root.querySelector(".pb-banner");
  banner.hidden = !asked.has("slice") && [null, index.metricName].includes(asked.get("metric"));
  if (!banner.hidden) banner.textContent = t("Your link chose another metric or a slice. This verdict is on {metric}, the metric that ranks, and on a whole split.", index);

  let latest = 0;
  async function show() {
    const turn = ++latest;
    if (first.value === second.value) {
      pair.hidden = true;
      return say(t("Choose two different entries."));
    }
    const side = async (at) => ({ ...index.entries[at], at, ...(await load(index.entries[at].file)) });
    const [a, b] = await Promise.all([side(first.selectedIndex), side(second.selectedIndex)]);
    if (turn !== latest) return;
    const rows = rowsOf(index, a, b);
    const notices = unknown.map((name) => t("There is no scored entry “{name}”, so another is shown.", { name }));
    say(...verdictOf(index, a, b, rows.find(({ table }) => table.split === split.value) ?? rows[0]), ...notices);
    showForest(root.querySelector(".pb-forest"), index, a, b, rows.filter(({ table }) => table.split || table.by === by.value));
    pair.hidden = false;
    if (!index.items) return;
    const items = await load(index.items.file);
    if (turn === latest) showItems(root.querySelector(".pb-disagree"), items, split.value, index.items.higherIsBetter, a, b);
  }

  function changed() {
    const address = new URL(location);
    const chosen = [first, second, ...[by, split].filter((select) => select.selectedIndex > 0)];
    address.search = new URLSearchParams(chosen.map((select) => [select.name, select.value]));
    history.replaceState(history.state, "", address);
    unknown = [];
    banner.hidden = true;
    show().catch(fail);
  }
  root.addEventListener("change", changed);
  control("swap").addEventListener("click", () => {
    [first.value, second.value] = [second.value, first.value];
    changed();
  });
  show().catch(fail);
}

document$.subscribe(() => document.querySelectorAll("#pb-compare").forEach(start));
