// The forest plot: a table with a row for each split and slice, and each interval drawn about one line at zero.
import { element } from "../dom.js";
import { signed } from "./pair.js";
import { t } from "../words.js";

const SIGNS = ["○", "●", "◆"];
const LONGEST_NAME = 20;

function verdictText(verdict, a, b) {
  const name = verdict > 0 ? a.name : b.name;
  return [t("cannot be told apart"), t("{name} is ahead, but that could be chance", { name }), t("{name} is ahead by more than noise", { name })][Math.abs(verdict)];
}

function cellsOf(row, reach, a, b) {
  if (row.value === null) return [element("td", {}), element("td", {}, "–")];
  if (row.same) return [element("td", {}), element("td", {}, element("small", {}, t("same on every item")))];
  const words = verdictText(row.verdict, a, b);
  const whisker = element("div", { className: "pb-whisker", role: "img", ariaLabel: words, title: words }, element("i", {}, SIGNS[Math.abs(row.verdict)]));
  whisker.dataset.verdict = Math.abs(row.verdict);
  for (const key of ["value", "low", "high"]) whisker.style.setProperty(`--${key}`, `${50 + (46 * row[key]) / reach}%`);
  const interval = t("{low} to {high}", { low: signed(row.low), high: signed(row.high) });
  return [element("td", {}, whisker), element("td", {}, signed(row.value), " ", element("small", {}, interval))];
}

export function showForest(table, index, a, b, rows, chosen) {
  const reach = Math.max(1, ...rows.filter((row) => !row.same).flatMap((row) => [Math.abs(row.low), Math.abs(row.high)]));
  // A long name does not fit over half of the plot.
  const named = [a, b].every(({ name }) => name.length <= LONGEST_NAME) ? [a, b] : [{ name: t("First entry") }, { name: t("Second entry") }];
  const [left, right] = index.higherIsBetter ? named.toReversed() : named;
  const sides = element("div", {}, element("span", {}, t("← {name} is better", left)), element("span", {}, t("{name} is better →", right)));
  const heading = (content) => element("th", { scope: "col" }, content);
  const head = element("tr", {}, ...[t("Items"), sides, t("Difference"), t("{a} against {b}", { a: named[0].name, b: named[1].name })].map(heading));
  const groups = new Map();
  for (const row of rows) {
    const { group, label, size, approximate } = row.table;
    if (!groups.has(group)) {
      const title = group ? [element("tr", {}, element("th", { scope: "rowgroup", colSpan: 4 }, group))] : [];
      groups.set(group, element("tbody", {}, ...title));
    }
    const name = element("th", { scope: "row" }, element("a", { href: `../items/?${new URLSearchParams({ entry: a.id, ...row.table.query })}` }, label), " ", element("small", {}, size));
    const scores = element("td", {}, t("{a} against {b}", { a: row.scores[0], b: row.scores[1] }));
    groups.get(group).append(element("tr", { className: `${approximate ? "pb-unsure" : ""} ${row === chosen ? "pb-chosen" : ""}` }, name, ...cellsOf(row, reach, a, b), scores));
  }
  table.replaceChildren(element("thead", {}, head), ...groups.values());
}
