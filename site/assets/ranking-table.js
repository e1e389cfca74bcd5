// Writes a sheet (pages/sections/ranking.py) into the leaderboard's table, as templates/parts/ranking.j2 does, and orders its rows.
import { t } from "./words.js";

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** An entry may be called "constructor". */
const own = (byEntry, entry) => (byEntry && Object.hasOwn(byEntry, entry) ? byEntry[entry] : undefined);
const nothing = () => element("td", {}, "–");
const small = (text) => element("small", {}, text);
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });

function rankCell(cell) {
  if (!cell) return nothing();
  const [rank, range, mayLead] = cell;
  return element("td", mayLead ? { className: "pb-may-lead" } : {}, element("b", {}, rank), " ", small(range));
}

function barCell(cell, approximate, reason) {
  if (!cell) return reason ? element("td", {}, "– ", small(reason)) : nothing();
  const [, , , figure, interval, [low, value, high]] = cell;
  const bar = element("span", { className: "pb-bar", ariaHidden: "true" });
  bar.setAttribute("style", `--low:${low}%;--value:${value}%;--high:${high}%`);
  const score = element("div", { className: "pb-score" }, element("span", {}, element("b", {}, figure), " ", small(interval)), bar);
  return element("td", approximate ? { className: "pb-approximate" } : {}, score);
}

function movement(change) {
  if (change === undefined) return "–";
  if (change > 0) return element("span", { className: "pb-up" }, t("▲ up {places}", { places: change }));
  if (change < 0) return element("span", { className: "pb-down" }, t("▼ down {places}", { places: -change }));
  return element("span", { className: "pb-same" }, t("same"));
}

function changeCell(change, cell, split) {
  const there = cell ? [" ", small(t("rank {range} on {split}", { range: cell[1], split }))] : [];
  return element("td", {}, movement(change), ...there);
}

export class RankingTable {
  /** What the rows show, and so are sorted by. */
  sheet;
  beside;

  constructor(table) {
    this.body = table.tBodies[0];
    this.headings = new Map([...table.querySelectorAll("[data-column]")].map((heading) => [heading.dataset.column, heading]));
    this.rows = [...this.body.rows].map((row, position) => ({
      row,
      position,
      entry: row.dataset.entry,
      name: row.cells[1].firstElementChild.textContent.trim(),
      text: folded(`${row.dataset.entry ?? ""} ${row.cells[1].textContent}`),
    }));
  }

  /** `context` is what a comparison is told of the reader's choices, as names with values. */
  fill(sheet, beside, context) {
    this.head("score", sheet.heading, sheet.size);
    if (beside) {
      this.head("beside", beside.heading, beside.size);
      this.headings.get("change").querySelector("small").textContent = sheet.change;
    }
    const scored = this.rows.filter(({ entry }) => entry);
    const rivals = [...sheet.leaders, ...scored.slice(0, 2).map(({ entry }) => entry)];
    for (const { row, entry } of scored) {
      const [cell, other] = [own(sheet.cells, entry), own(beside?.cells, entry)];
      row.cells[0].replaceWith(rankCell(cell));
      row.cells[2].replaceWith(barCell(cell, sheet.approximate, own(sheet.reasons, entry)));
      if (beside) {
        row.cells[3].replaceWith(barCell(other, beside.approximate));
        row.cells[4].replaceWith(changeCell(own(sheet.changes, entry), other, beside.split));
      }
      const query = new URLSearchParams([["a", entry], ["b", rivals.find((rival) => rival !== entry)], ...context]);
      row.querySelector(".pb-compare")?.setAttribute("href", `compare/?${query}`);
    }
  }

  head(column, title, detail) {
    this.headings.get(column).querySelector(".pb-title").textContent = title;
    this.headings.get(column).querySelector("small").textContent = detail;
  }

  /** Best first unless `reversed`. Either way an entry with no score is last, after one with nothing in the column. */
  sort(column, reversed, higherIsBetter) {
    const rank = ({ entry }, sheet = this.sheet) => own(sheet.cells, entry)?.[0];
    const key = {
      rank,
      score: rank,
      name: ({ name }) => name,
      beside: (each) => rank(each, this.beside),
      change: ({ entry }) => -own(this.sheet.changes, entry),
      cost: ({ row }) => Number(row.dataset.cost),
    }[column];
    const lacks = (each) => key(each) === undefined || Number.isNaN(key(each));
    const tier = (each) => (!each.entry ? 3 : rank(each) === undefined ? 2 : Number(lacks(each)));
    const compare = column === "name" ? collator.compare : (a, b) => a - b;
    const ordered = [...this.rows].sort(
      (a, b) =>
        tier(a) - tier(b) ||
        lacks(a) - lacks(b) ||
        (reversed ? -1 : 1) * compare(key(a), key(b)) ||
        rank(a) - rank(b) ||
        (a.entry ? (a.entry < b.entry ? -1 : 1) : a.position - b.position),
    );
    if (ordered.some(({ row }, position) => this.body.rows[position] !== row)) this.body.append(...ordered.map(({ row }) => row));

    const falls = column === "change" || (higherIsBetter && ["score", "beside"].includes(column));
    for (const [name, heading] of this.headings) {
      heading.ariaSort = name !== column ? null : falls === reversed ? "ascending" : "descending";
    }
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
