// The passages of the gold and of the answer, each on its own, and then marked in the item's whole context.
import { badge, el } from "./dom.js";
import { key } from "./pages.js";
import { t } from "../words.js";

const OPEN_UP_TO = 3000;

function passage([id, text], gold, cited) {
  const labels = Object.entries({ gold: gold.get(id), cited: cited.get(id) }).filter(([, label]) => label);
  if (!labels.length) return [el("span", { title: id }, text), " "];
  const tags = labels.map(([kind, label]) => el("small", { class: `pb-box-${kind}` }, label));
  const classes = ["pb-passage", ...labels.map(([kind]) => `pb-passage-${kind}`)].join(" ");
  return el("span", { class: classes, title: id }, tags, " ", text);
}

/** The gold's passages, and the answer's. One that both have is framed as both, and leads the answer's. */
export function quotes(goldRecord, answer) {
  const [gold, cited] = [goldRecord, answer].map((record) => new Map(record?.passages ?? []));
  const texts = new Map((goldRecord.context ?? []).flatMap(([title, own]) => own.map(([id, text]) => [id, { title, text }])));
  const quote = (kind) => ([id, label]) => {
    const classes = ["pb-quote", gold.has(id) && "pb-passage-gold", cited.has(id) && "pb-passage-cited"].filter(Boolean).join(" ");
    const [isGold, isBoth] = [kind === "gold", gold.has(id) && cited.has(id)];
    const fate = isBoth ? badge("right", isGold ? t("Cited") : t("In the gold")) : badge("wrong", isGold ? t("Not cited") : t("Not in the gold"));
    const caption = el("figcaption", {}, answer && fate, el("b", { class: `pb-label-${kind}` }, label), " ", texts.get(id).title || id);
    return el("figure", {}, caption, el("p", { class: classes, dir: "auto" }, texts.get(id).text));
  };
  const matchesFirst = [...cited].sort(([a], [b]) => gold.has(b) - gold.has(a));
  return Object.entries({ gold, cited: matchesFirst }).map(([kind, labels]) => [...labels].filter(([id]) => texts.has(id)).map(quote(kind)));
}

/** Null if there is no context. It is folded away, unless it is short and nothing is quoted from it. */
export function context(goldRecord, answer) {
  if (!goldRecord.context) return null;
  const [gold, cited] = [goldRecord, answer].map((record) => new Map(record?.passages ?? []));
  const weight = ([, texts]) => (texts.some(([id]) => gold.has(id)) ? 2 : texts.some(([id]) => cited.has(id)) ? 1 : 0);
  const paragraph = ([title, texts]) =>
    el("div", { class: "pb-paragraph" }, title && el("h4", { dir: "auto" }, title), el("p", { dir: "auto" }, texts.map((each) => passage(each, gold, cited))));
  const isMarked = goldRecord.context.some(weight);
  return el(
    "details",
    { class: "pb-fold pb-items-context", open: !isMarked && JSON.stringify(goldRecord.context).length <= OPEN_UP_TO },
    el("summary", {}, t("The whole text")),
    isMarked && key(),
    goldRecord.context.toSorted((a, b) => weight(b) - weight(a)).map(paragraph),
  );
}
