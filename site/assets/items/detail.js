// One item: the rule that decided, the gold beside one entry's answer with the evidence of each, and how the others fared.
import { blocks } from "./blocks.js";
import { recordOf } from "./data.js";
import { badge, count, el } from "./dom.js";
import { PER_PAGE, entryChoice } from "./list.js";
import { crops } from "./pages.js";
import { context, quotes } from "./passages.js";
import { changed, matches, splitTitles } from "./state.js";
import { t } from "../words.js";

const OPEN_UP_TO = 12;
const FIGURES_AT_FIRST = 3;
const LONG_QUESTION = 300;

function steps(index, state) {
  const found = matches(index, state);
  const before = found.filter((position) => position < state.item);
  const step = (id, position, text) => position !== undefined && el("a", { id, href: changed({ item: index.items[position][0] }) }, text);
  const page = Math.floor(before.length / PER_PAGE) + 1;
  return el(
    "nav",
    { class: "pb-items-steps", "aria-label": t("Items") },
    el("span", {}, el("a", { href: changed({ item: "", page: page > 1 && page }) }, t("Back to the list"))),
    found.includes(state.item) && el("small", {}, t("{n} of {all}", { n: count(before.length + 1), all: count(found.length) })),
    step("pb-previous", before.at(-1), t("← Previous")),
    step("pb-next", found.find((position) => position > state.item), t("Next →")),
  );
}

/** One side of an item: its first block, which is the answer, then its evidence, and then the other blocks. */
function side(kind, title, [first, ...rest], figures, more) {
  const folded = figures.slice(FIGURES_AT_FIRST);
  return el(
    "section",
    { class: `pb-items-${kind}` },
    el("div", {}, el("h3", {}, title), first),
    el(
      "div",
      {},
      figures.slice(0, FIGURES_AT_FIRST),
      folded.length > 0 && el("details", { class: "pb-items-more" }, el("summary", {}, t("{n} more", { n: count(folded.length) })), folded),
      figures.length > 0 && rest.length > 0 ? el("details", { class: "pb-items-more pb-items-why" }, el("summary", {}, kind === "gold" ? t("More on the gold") : t("Each verdict, with its reason")), rest) : rest,
      more,
    ),
  );
}

function answered(index, state, answer, figures) {
  const scores = answer?.scores.map((score, n) => el("div", { title: index.metrics[n][1] }, el("dt", {}, index.metrics[n][0]), el("dd", {}, score)));
  const shown = answer ? blocks(answer.blocks) : [el("p", { class: "pb-note" }, t("To stay small, the site holds the answers of the best entries only."))];
  const more = scores?.length > 0 && el("details", { class: "pb-items-more" }, el("summary", {}, t("Scores on this item")), el("dl", {}, scores));
  return side("answer", state.entry.name, shown, figures, more);
}

function ruling(index, state, answer) {
  const outcome = index.outcomes[state.entry.fared[state.item]];
  return el("p", { class: `pb-items-rule pb-rule-${outcome.merit}` }, badge(outcome.merit, outcome.title), " ", answer?.rule);
}

function others(index, state) {
  const link = (entry) =>
    el("li", {}, el("a", { href: changed({ entry: entry.id }), "aria-current": entry === state.entry && "true" }, entry.name));
  const group = (outcome, n) => {
    const entries = index.entries.filter((entry) => entry.fared[state.item] === n);
    const summary = el("summary", {}, badge(outcome.merit, outcome.title), " ", el("small", {}, count(entries.length)));
    return entries.length > 0 && el("details", { class: "pb-items-more", open: entries.length <= OPEN_UP_TO }, summary, el("ul", {}, entries.map(link)));
  };
  return el("section", { class: "pb-items-others" }, el("h3", {}, t("How every entry fared")), index.outcomes.map(group));
}

export async function detail(index, state, go) {
  const [id, question, split, tags] = index.items[state.item];
  const [gold, answer] = await Promise.all([index.gold, state.entry?.chunks ?? []].map((chunks) => recordOf(chunks, state.item)));
  const [cropped, quoted] = [await crops(index, gold, answer), quotes(gold, answer)];
  const [golden, cited] = [0, 1].map((n) => [...cropped[n], ...quoted[n]]);
  const facts = [id, splitTitles()[split], ...index.tags.flatMap((tag, n) => tags[n].map((value) => `${tag.title}: ${tag.values[value]}`))];
  const why = split === "flagged" ? t("Why it is flagged") : t("Why it is not clean");
  return [
    el("div", { class: "pb-items-bar" }, entryChoice(index, state, go), steps(index, state)),
    el("h2", { tabindex: "-1", dir: "auto", class: question.length > LONG_QUESTION && "pb-items-long" }, question),
    el("ul", { class: "pb-facts" }, facts.filter(Boolean).map((fact) => [el("li", {}, fact), " "])),
    state.entry && ruling(index, state, answer),
    el("div", { class: "pb-items-beside" }, gold.blocks && side("gold", t("Gold"), blocks(gold.blocks), golden), state.entry && answered(index, state, answer, cited)),
    context(gold, answer),
    gold.probes && el("section", { class: "pb-items-probes" }, el("h3", {}, why), blocks(gold.probes)),
    index.entries.length > 1 && others(index, state),
  ].filter(Boolean);
}
