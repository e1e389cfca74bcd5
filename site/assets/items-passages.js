// An item's context, with the gold's passages and the answer's marked in it.
import { count, el } from "./items-dom.js";
import { t } from "./words.js";

const OPEN_UP_TO = 3000;

function passage([id, text], gold, cited) {
  const labels = Object.entries({ gold: gold.get(id), cited: cited.get(id) }).filter(([, label]) => label);
  if (!labels.length) return [el("span", { title: id }, text), " "];
  const tags = labels.map(([kind, label]) => el("small", { class: `pb-box-${kind}` }, label));
  const classes = ["pb-passage", ...labels.map(([kind]) => `pb-passage-${kind}`)].join(" ");
  return el("span", { class: classes, title: id }, tags, " ", text);
}

/** Null if there is no context. Paragraphs with a mark come first, and those with none are folded away. */
export function passages(goldRecord, answer) {
  if (!goldRecord.context) return null;
  const [gold, cited] = [goldRecord, answer].map((record) => new Map(record?.passages ?? []));
  const weight = ([, texts]) => (texts.some(([id]) => gold.has(id)) ? 2 : texts.some(([id]) => cited.has(id)) ? 1 : 0);
  const paragraph = ([title, texts]) =>
    el("div", { class: "pb-paragraph" }, title && el("h4", { dir: "auto" }, title), el("p", { dir: "auto" }, texts.map((each) => passage(each, gold, cited))));
  const marked = goldRecord.context.filter(weight).sort((a, b) => weight(b) - weight(a));
  const rest = goldRecord.context.filter((each) => !weight(each));
  const isShort = !marked.length && JSON.stringify(rest).length <= OPEN_UP_TO;
  const summary = marked.length ? t("Other paragraphs: {n}", { n: count(rest.length) }) : t("Show all");
  return el(
    "section",
    { class: "pb-items-context" },
    el("h3", {}, t("In the text")),
    marked.length > 0 &&
      el("p", { class: "pb-items-key" }, el("span", { class: "pb-box-gold" }, t("Gold: solid line")), el("span", { class: "pb-box-cited" }, t("Cited: dashed line"))),
    marked.map(paragraph),
    isShort ? rest.map(paragraph) : rest.length > 0 && el("details", { class: "pb-items-more" }, el("summary", {}, summary), rest.map(paragraph)),
  );
}
