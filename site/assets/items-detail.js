// One item: its gold, one entry's answer, and how the others fared.
import { blocks } from "./items-blocks.js";
import { recordOf } from "./items-data.js";
import { badge, count, el } from "./items-dom.js";
import { PER_PAGE, entryChoice } from "./items-list.js";
import { pages } from "./items-pages.js";
import { passages } from "./items-passages.js";
import { changed, matches, splitTitles } from "./items-state.js";
import { t } from "./words.js";

const OPEN_UP_TO = 12;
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

function answered(index, state, answer) {
  const outcome = index.outcomes[state.entry.fared[state.item]];
  const scores = answer?.scores.map((score, n) => el("div", { title: index.metrics[n][1] }, el("dt", {}, index.metrics[n][0]), el("dd", {}, score)));
  return el(
    "section",
    { class: "pb-items-answer" },
    el("h3", {}, state.entry.name, " ", badge(outcome.merit, outcome.title)),
    answer ? blocks(answer.blocks) : el("p", { class: "pb-note" }, t("To stay small, the site holds the answers of the best entries only.")),
    scores?.length > 0 && el("details", { class: "pb-items-more" }, el("summary", {}, t("Scores on this item")), el("dl", {}, scores)),
  );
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
  const sources = [await pages(index, gold, answer), passages(gold, answer)].filter(Boolean);
  const sheets = sources.length > 0 && el("div", { class: "pb-items-sources" }, sources);
  const facts = [id, splitTitles()[split], ...index.tags.flatMap((tag, n) => tags[n].map((value) => `${tag.title}: ${tag.values[value]}`))];
  const golden = gold.blocks && el("section", { class: "pb-items-gold" }, el("h3", {}, t("Gold")), blocks(gold.blocks));
  const own = state.entry && answered(index, state, answer);
  const why = split === "flagged" ? t("Why it is flagged") : t("Why it is not clean");
  const rest = [gold.probes && el("section", { class: "pb-items-probes" }, el("h3", {}, why), blocks(gold.probes)), index.entries.length > 1 && others(index, state)];
  return [
    el("div", { class: "pb-items-bar" }, entryChoice(index, state, go), steps(index, state)),
    el("h2", { tabindex: "-1", dir: "auto", class: question.length > LONG_QUESTION && "pb-items-long" }, question),
    el("ul", { class: "pb-facts" }, facts.filter(Boolean).map((fact) => el("li", {}, fact))),
    sheets
      ? el("div", { class: "pb-items-paged" }, el("div", {}, golden, own), sheets, el("div", {}, rest))
      : el("div", {}, el("div", { class: "pb-items-beside" }, golden, own), rest),
  ];
}
