// The columns after the score, made of sheets (pages/ranking/sheet.py) as templates/parts/ranking.j2 makes the first.
import { element } from "../dom.js";
import { t } from "../words.js";

const SHADES = 9;
const LEAST_RANGE = 20;

/** The number in a printed figure, or NaN. */
export const number = (text) => parseFloat(text.replace(/[−▼]\s*/, "-").replace(/[$,▲]/g, ""));

/** A sheet's rows by entry, in the order of their ranks. */
export const rowsOf = (sheet) =>
  new Map(sheet.rows.map(([entry, rank, range, value, low, high], place) => [entry, { place, rank, range, value, low, high }]));

/** What the menu of columns offers within a slice, as [value, label]. */
export function columnChoices({ tags, metrics }, slice) {
  const named = (name) => t("Columns: {name}", { name });
  return [
    ...Object.entries(slice ? {} : tags).map(([by, title]) => [`by.${by}`, named(title)]),
    ...(metrics.length > 1 ? [["metrics", t("Columns: every metric")], ...metrics.map(({ name, title }) => [`metric.${name}`, named(title)])] : []),
    ["none", t("No more columns")],
  ];
}

const plain = (key, title, detail, higher, rows) => ({ key, title, detail, higher, cell: (entry) => element("td", {}, rows.get(entry)?.value ?? "–") });

function movement(before, after) {
  if (!before || !after) return element("td", {}, "–");
  const places = before.rank - after.rank;
  const [className, text] = places > 0 ? ["pb-up", `▲ ${places}`] : places < 0 ? ["pb-down", `▼ ${-places}`] : ["pb-same", "0"];
  return element("td", {}, element("span", { className }, text));
}

/** Columns that share one scale of shades, as in pages/ranking/columns.py. */
function shaded(columns, { higher, isShare }) {
  const values = columns.flatMap(({ sheet }) => sheet.rows.map((row) => number(row[3])));
  const high = values.reduce((a, b) => Math.max(a, b), isShare ? LEAST_RANGE : -Infinity);
  const low = values.reduce((a, b) => Math.min(a, b), isShare ? high - LEAST_RANGE : Infinity);
  return columns.map(({ sheet, ...heading }) => {
    const [rows, isContested] = [rowsOf(sheet), sheet.rows.at(-1)?.[1] > 1];
    const cell = (entry) => {
      const row = rows.get(entry);
      if (!row) return element("td", {}, "–");
      const className = ["pb-heat", isContested && row.rank === 1 && "pb-top", sheet.approximate && "pb-few"].filter(Boolean).join(" ");
      const made = element("td", { className }, row.value);
      made.setAttribute("style", `--heat:${Math.round((SHADES * Math.abs(number(row.value) - (higher ? low : high))) / (high - low || 1))}`);
      return made;
    };
    return { ...heading, higher, className: "pb-shaded", cell };
  });
}

/** The columns before the cost, and those after it. `load(slice, metric)` fetches the sheets of both positions. */
export async function columnsOf(choices, { split, slice, metric, columns }, load) {
  const chosen = choices.metrics[metric];
  const answer = choices.metrics.findIndex(({ name }) => name === choices.answerOnly[chosen.name]);
  const slices = [...choices.slices.entries()].filter(([, { by }]) => `by.${by}` === columns);
  const metrics = [...choices.metrics.entries()].filter(([n, { name }]) => `metric.${name}` === columns || (columns === "metrics" && n !== metric && n !== answer));
  const [sheets, answers, bySlice, byMetric] = await Promise.all([
    load(slice, metric),
    answer >= 0 && load(slice, answer),
    Promise.all(slices.map(([n]) => load(n, metric))),
    Promise.all(metrics.map(([n]) => load(slice, n))),
  ]);
  const before = answers ? [plain("answer", t("Answer only"), "", true, rowsOf(answers[split]))] : [];
  if (sheets.clean) {
    const [clean, all] = [rowsOf(sheets.clean), rowsOf(sheets.all)];
    before.push(
      split === "clean" ? plain("beside", t("All items"), sheets.all.size, chosen.higher, all) : plain("beside", t("Clean items"), sheets.clean.size, chosen.higher, clean),
      { key: "change", title: t("Places gained"), detail: t("on clean items"), higher: true, cell: (entry) => movement(all.get(entry), clean.get(entry)) },
    );
  }
  const size = (n) => (n === 1 ? t("1 item") : t("{n} items", { n: n.toLocaleString("en") }));
  const after = [
    ...shaded(slices.map(([, each], n) => ({ key: each.pairs.join(), title: each.label, detail: size(each.items[split]), sheet: bySlice[n][split] })), chosen),
    ...metrics.flatMap(([, each], n) =>
      shaded([{ key: `metric.${each.name}`, title: each.title, detail: each.higher ? "" : t("lower is better"), sheet: byMetric[n][split] }], each),
    ),
  ];
  return { sheet: sheets[split], before, after };
}
