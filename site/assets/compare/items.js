// The items on which one entry of the pair scores better than the other, in each direction.
import { element } from "../dom.js";
import { figure } from "./pair.js";
import { t } from "../words.js";

const AT_FIRST = 5;
const AT_A_TIME = 50;

function rowOf([id, question], at, winner, loser) {
  const href = (entry) => `../items/?${new URLSearchParams({ item: id, entry: entry.id })}`;
  const link = (entry) => element("a", { href: href(entry) }, `${entry.name}: ${figure(entry.items[at])}`);
  return element("li", {}, question, element("small", {}, element("span", {}, id), link(winner), link(loser)));
}

function listOf(items, among, sign, winner, loser, shownBefore) {
  const lead = (at) => sign * (winner.items[at] - loser.items[at]);
  const won = among.filter((at) => lead(at) > 0).sort((x, y) => lead(y) - lead(x));
  const list = element("ul", {});
  const more = element("button", { type: "button" });
  function add(count) {
    const shown = list.children.length;
    list.append(...won.slice(shown, shown + count).map((at) => rowOf(items[at], at, winner, loser)));
    more.textContent = t("Show more ({count} left)", { count: (won.length - list.children.length).toLocaleString("en") });
    more.hidden = list.children.length === won.length;
    return list.children[shown];
  }
  add(shownBefore || AT_FIRST);
  more.addEventListener("click", () => add(AT_A_TIME).querySelector("a").focus());
  const counts = { count: won.length.toLocaleString("en"), all: among.length.toLocaleString("en") };
  return element("section", {}, element("h3", {}, t("{name} does better on {count} of {all}", { name: winner.name, ...counts })), list, more);
}

const isIn = ({ split, pairs }, [, , state, tags]) => (split === "all" || state === split) && pairs.every((pair) => tags.includes(pair));

/** Sets `same` in each row on whose every item the two score the same, as an interval around that zero says nothing. */
export function markSame(rows, items, a, b) {
  const differing = items.filter((_, at) => a.items[at] !== b.items[at]);
  for (const row of rows) row.same = row.value === 0 && !differing.some((item) => isIn(row.table, item));
}

/** `shown` is how many items each list had when the reader left the page. */
export function showItems(target, items, table, higherIsBetter, a, b, shown) {
  const among = [...items.keys()].filter((at) => isIn(table, items[at]) && a.items[at] !== null && b.items[at] !== null);
  const sign = higherIsBetter ? 1 : -1;
  target.replaceChildren(listOf(items, among, sign, a, b, shown[0]), listOf(items, among, sign, b, a, shown[1]));
}
