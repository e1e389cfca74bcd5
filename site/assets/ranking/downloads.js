// Writes the table as it is on screen, with its rows, order and columns. A team's text stays text in each format.
import { t } from "../words.js";
import { number } from "./columns.js";
import { latexTable } from "./latex.js";

/** The titles of the columns after the name, and each row that is shown and has a rank. */
function onScreen(table) {
  const headings = table.headings.slice(2);
  const byRow = new Map(table.rows.map((each) => [each.row, each]));
  const title = ({ dataset, firstElementChild }) => (dataset.column === "change" ? t("Places gained on clean items") : firstElementChild.textContent);
  const rows = [...table.body.rows].filter((row) => !row.hidden && row.querySelector(".pb-score")).map((row) => {
    const [rank, range] = row.cells[0].textContent.split(" ");
    const [score, ...others] = headings.map((heading) => table.cell(row, heading).textContent.replace("▲ ", "+").replace("▼ ", "−").trim());
    const [value, interval] = score.split(" ");
    return { ...byRow.get(row), rank, range, value, interval, others };
  });
  return { titles: headings.map(title), rows };
}

/** Rows of plain values, the header first, for programs to read. */
function records({ titles: [score, ...others], rows }) {
  const figure = (text) => (Number.isNaN(number(text)) ? null : number(text));
  const values = ({ entry, name, rank, range = rank, value, interval, others }) => {
    const [best, worst = best] = range.split("–");
    return [entry, name, ...[rank, best, worst, value, ...interval.split("–"), ...others].map(figure)];
  };
  return [["entry", "name", "rank", "best_rank", "worst_rank", score, `${score} low`, `${score} high`, ...others], ...rows.map(values)];
}

/** Rows of printed cells, for people to read. */
function printed({ titles, rows }) {
  const cells = ({ name, rank, range, value, interval, others }) => [range ? `${rank} (${range})` : rank, name, `${value} (${interval})`, ...others];
  return [[t("Rank (range)"), t("Entry"), ...titles], rows.map((row) => ({ entry: row.entry, cells: cells(row) }))];
}

// A spreadsheet would run a cell that starts like a formula, also after a separator of another locale.
const csvCell = (value) => (typeof value === "string" ? `"${value.replace(/(^|;)(?=\s*[-=+@])/g, "$1'").replaceAll('"', '""')}"` : (value ?? ""));
// The word joiner keeps GitHub from finding a mention or an issue.
const markdownText = (text) => text.replace(/(?<!\w)@|#/g, "$&\u2060").replace(/[\\`*_{}[\]<>|&$~!:]/g, (mark) => `&#${mark.codePointAt(0)};`);

const FORMATS = {
  csv(shown, caption, signature) {
    const [header, ...rows] = records(shown);
    return [[...header, "caption", "signature"], ...rows.map((row) => [...row, caption, signature])].map((row) => `${row.map(csvCell)}\n`).join("");
  },
  json(shown, caption, signature) {
    const [columns, ...rows] = records(shown);
    return `${JSON.stringify({ caption, signature, columns, rows })}\n`;
  },
  md(shown, caption, signature) {
    const [header, rows] = printed(shown);
    const lines = [header.map(markdownText), header.map((_, n) => (n < 2 ? ":---" : "---:")), ...rows.map(({ cells }) => cells.map(markdownText))];
    return `${lines.map((cells) => `| ${cells.join(" | ")} |\n`).join("")}\n${markdownText(caption)}\n\n    ${signature}\n`;
  },
  tex: (shown, caption, signature) => latexTable(...printed(shown), caption, signature),
};

export const fileOf = (table, ending, caption, signature) => new Blob([FORMATS[ending](onScreen(table), caption, signature)]);
