// Writes a table as LaTeX that needs no package and fits a plain article. It follows proofboard/text/latex.py, by test.
import { t } from "../words.js";

const ESCAPES = {
  "\\": "\\textbackslash{}", "~": "\\textasciitilde{}", "^": "\\textasciicircum{}", "<": "\\textless{}", ">": "\\textgreater{}", "|": "\\textbar{}",
  '"': "''", "–": "--", "−": "$-$", "×": "$\\times$", "≥": "$\\geq$",
  ...Object.fromEntries([..."&%$#_{}"].map((mark) => [mark, `\\${mark}`])),
};
const BEYOND_PDFLATEX = /[^ -~–−×≥—‘’“”À-ÏÑ-ÖØ-Ýß-ïñ-öø-ýÿĆćČčĚěĞğİıŁłŃńŐőŘřŚśŞşŠšŰűŹ-ž]+/gu;
const PREAMBLE = [
  "% pdfLaTeX lacks some scripts, and prints the second text. XeLaTeX and LuaLaTeX print the first.",
  "\\providecommand{\\unicodeor}[2]{\\ifdefined\\Umathcode#1\\else#2\\fi}",
];
const [LINE, NAME, WORD, GAP] = [76, 26, 14, 2];
const [LINES_ON_A_PAGE, FLOATS_IN_WAITING] = [44, 12];

const words = (text) => text.split(/\s+/).filter(Boolean);
const count = (text, pattern) => text.match(pattern)?.length ?? 0;
const width = (text) => [...text].length + count(text, /[MWm\u2e80-\u{10ffff}]/gu) + Math.floor(count(text, /\p{Lu}/gu) / 2);
const headingWidth = (title) => Math.min(Math.max(Math.floor(width(title) / 3) + 1, ...words(title).map(width)), WORD);

function escaped(text, breaks = false) {
  const parts = (word) => (breaks && width(word) > WORD && !/^[\d().–−]+$/.test(word) ? word.match(/.{1,4}/gu) : [word]);
  const plain = (part) => [...part].map((character) => ESCAPES[character] ?? character).join("");
  return words(text).map((word) => parts(word).map(plain).join("\\penalty900{}")).join(" ").replace(BEYOND_PDFLATEX, "\\unicodeor{$&}{?}");
}

function blocksOf(widths) {
  const blocks = [[0, 1]];
  for (let n = 2; n < widths.length; n++) {
    if (blocks.at(-1).at(-1) > 1 && [...blocks.at(-1), n].reduce((sum, each) => sum + widths[each] + GAP, 0) > LINE) blocks.push([1]);
    blocks.at(-1).push(n);
  }
  return blocks;
}

function partsOf(rows) {
  const parts = [{ rows: [], height: 4 }];
  for (const row of rows) {
    const lines = width(row.cells[1]) <= NAME ? 1 : Math.floor(width(row.cells[1]) / (NAME - 6)) + 1;
    if (parts.at(-1).height + lines > LINES_ON_A_PAGE) parts.push({ rows: [], height: 4 });
    parts.at(-1).rows.push(row);
    parts.at(-1).height += lines;
  }
  return parts;
}

function tabular(header, rows, widths, block) {
  const boxed = (text, n, at) => `\\parbox[${at}]{${(0.55 * widths[n]).toFixed(2)}em}{\\ragged${n < 2 ? "right" : "left"}\\strut ${text}\\strut}`;
  function cell({ entry, cells }, n) {
    let text = escaped(cells[n], true);
    if (n === 1 && cells[n].match(BEYOND_PDFLATEX)) text = `\\unicodeor{${text}}{${escaped(entry, true)}}`;
    return n === 1 && widths[n] > WORD ? boxed(text, n, "t") : text;
  }
  const line = (text) => `${block.map(text).join(" & ")} \\\\`;
  const opening = `\\par\\medskip\\begin{tabular*}{\\linewidth}{@{\\extracolsep{\\fill}}${block.map((n) => (n < 2 ? "l" : "r")).join("")}@{}}`;
  const head = line((n) => boxed(escaped(header[n], true), n, "b"));
  return [opening, "\\hline", head, "\\hline", ...rows.map((row) => line((n) => cell(row, n))), "\\hline", "\\end{tabular*}"];
}

/** Each row has its `entry`, and `cells` that start with its rank and its name. */
export function latexTable(header, rows, caption, signature) {
  const widths = header.map((title, n) => Math.max(headingWidth(title), ...rows.map(({ cells }) => width(cells[n]))));
  widths[1] = Math.min(widths[1], NAME);
  const floats = [];
  let room = 0;
  for (const block of blocksOf(widths)) {
    for (const part of partsOf(rows)) {
      if (part.height > room) {
        floats.push([]);
        room = LINES_ON_A_PAGE;
      }
      room -= part.height;
      floats.at(-1).push(...tabular(header, part.rows, widths, block));
    }
  }
  const lines = floats.flatMap((body, n) => [
    ...(n && n % FLOATS_IN_WAITING === 0 ? ["\\clearpage"] : []),
    "\\begin{table*}[tp]",
    "\\centering\\footnotesize\\setlength{\\tabcolsep}{0.4em}",
    n ? `{\\normalsize\\tablename~\\thetable{} ${escaped(t("(continued)"))}}` : `\\caption{${escaped(caption)}}`,
    ...body,
    "\\end{table*}",
  ]);
  const preamble = lines.some((line) => line.includes("\\unicodeor")) ? PREAMBLE : [];
  return `${[`% ${words(signature).join(" ")}`, ...preamble, ...lines].join("\n")}\n`;
}
