// A ranking's table: writes a sheet into it as templates/parts/ranking.j2 does, and sorts and filters its rows.
import { element } from "../dom.js";
import { number, rowsOf } from "./columns.js";

const small = (text) => element("small", {}, text);
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });

function rankCell(row) {
  if (!row) return element("td", {}, "–");
  const range = row.range.includes("–") ? [" ", small(row.range)] : [];
  return element("td", parseInt(row.range, 10) === 1 ? { className: "pb-may-lead" } : {}, element("b", {}, row.rank), ...range);
}

function scoreCells(row, reason) {
  if (!row) return [element("td", { className: "pb-reason", colSpan: 2 }, "– ", small(reason))];
  const bar = element("i", {});
  bar.setAttribute("style", `--low:${row.low};--value:${row.value};--high:${row.high}`.replaceAll("−", "-"));
  return [element("td", { className: "pb-score" }, element("b", {}, row.value), " ", small(`${row.low}–${row.high}`)), element("td", { className: "pb-axis" }, bar)];
}

function heading({ key, title, detail, higher, className }) {
  const made = element("th", { scope: "col", ...(className && { className }) }, element("button", { type: "button", className: "pb-title" }, title), small(detail));
  made.dataset.column = key;
  made.toggleAttribute("data-lower", !higher);
  return made;
}

export class RankingTable {
  constructor(table) {
    Object.assign(this, { table, head: table.tHead.rows[0], body: table.tBodies[0] });
    for (const title of table.querySelectorAll(".pb-title")) title.replaceWith(element("button", { type: "button", className: "pb-title" }, title.textContent));
    const frame = table.parentElement;
    const resized = new ResizeObserver(() => {
      frame.classList.toggle("pb-wide", !frame.classList.toggle("pb-fits", table.offsetWidth <= frame.clientWidth));
    });
    for (const each of [table, frame]) resized.observe(each);
    this.cost = this.heading("cost");
    this.rows = [...this.body.rows].map((row, position) => ({
      row,
      position,
      place: position,
      entry: row.dataset.entry,
      name: row.cells[1].firstElementChild.textContent.trim(),
      text: folded(`${row.dataset.entry ?? ""} ${row.cells[1].textContent}`),
      cost: this.cost && this.cell(row, this.cost),
    }));
  }

  get headings() {
    return [...this.head.cells].filter((each) => each.dataset.column);
  }

  heading(key) {
    return this.headings.find((each) => each.dataset.column === key);
  }

  /** A row's cell under a heading. A reason takes the place of the score and its bar, or of all the figures. */
  cell(row, { cellIndex }) {
    if (cellIndex < 2) return row.cells[cellIndex];
    const reason = row.cells[2].matches(".pb-reason") && row.cells[2];
    return !reason ? row.cells[cellIndex] : cellIndex < 2 + reason.colSpan ? undefined : row.cells[cellIndex - 1];
  }

  fill({ sheet, before, after }, metric) {
    const { ticks } = sheet;
    const [rank, name, , axis] = this.head.cells;
    const score = heading({ key: "score", title: metric.title, detail: sheet.size, higher: metric.higher, className: "pb-score" });
    axis.lastElementChild.replaceChildren(...ticks.map((tick) => element("span", {}, tick)));
    this.head.replaceChildren(rank, name, score, axis, ...before.map(heading), ...(this.cost ? [this.cost] : []), ...after.map(heading));
    this.table.setAttribute("style", `--from:${ticks[0]};--to:${ticks.at(-1)};--steps:${ticks.length - 1}`);
    this.table.toggleAttribute("data-approximate", sheet.approximate);
    const [rows, reasons] = [rowsOf(sheet), new Map(Object.entries(sheet.reasons))];
    for (const each of this.rows) {
      const { row, entry, cost, position } = each;
      const own = rows.get(entry);
      const cells = (columns) => columns.map(({ cell }) => cell(entry));
      each.place = own?.place ?? this.rows.length + position;
      const rank = rankCell(own);
      rank.append(...row.cells[0].querySelectorAll("input"));
      if (entry) row.replaceChildren(rank, row.cells[1], ...scoreCells(own, reasons.get(entry) ?? ""), ...cells(before), ...(cost ? [cost] : []), ...cells(after));
      else row.cells[2].colSpan = this.head.cells.length - 2;
    }
  }

  /** Best first unless `reversed`. Either way an entry with no rank is last, after one with nothing in the column. */
  sort(key, reversed) {
    const column = this.heading(key) ?? this.heading("rank");
    const isLower = "lower" in column.dataset;
    const byRank = ["rank", "score"].includes(column.dataset.column);
    const keyed = this.rows.map((each) => {
      const rank = number(each.row.cells[0].textContent);
      const value = key === "name" ? each.name : byRank ? rank : (isLower ? 1 : -1) * number(this.cell(each.row, column)?.textContent ?? "");
      return { ...each, value, tier: !each.entry ? 3 : Number.isNaN(rank) ? 2 : Number(Number.isNaN(value)) };
    });
    const compare = key === "name" ? collator.compare : (a, b) => a - b;
    keyed.sort((a, b) => a.tier - b.tier || (reversed ? -1 : 1) * compare(a.value, b.value) || a.place - b.place);
    if (keyed.some(({ row }, position) => this.body.rows[position] !== row)) this.body.append(...keyed.map(({ row }) => row));
    for (const each of this.headings) each.ariaSort = each !== column ? null : isLower === reversed ? "descending" : "ascending";
  }

  /** Keeps the rows that have every word and are in every one of `options`, and gives their number. */
  filter(find, options) {
    const words = folded(find).split(/\s+/);
    for (const { row, position, text } of this.rows) {
      row.hidden = !(words.every((word) => text.includes(word)) && options.every(({ rows }) => rows.includes(position)));
    }
    return this.rows.filter(({ row }) => !row.hidden).length;
  }
}
