// The filters, and the items that pass them.
import { badge, choice, count, el } from "./dom.js";
import { changed, matches, splitTitles } from "./state.js";
import { t } from "../words.js";

export const PER_PAGE = 25;

export function entryChoice(index, state, go) {
  const options = index.entries.map((entry) => [entry.id, entry.name]);
  return state.entry && choice("pb-entry", t("Entry"), options, state.entry.id, (entry) => go({ entry }));
}

/** Kept while the results change, so that typing in an input method is not cut short. */
export function filters(index, state, go) {
  const set = (key) => (value) => go({ [key]: value, page: "" });
  const any = ["", t("All")];
  const splits = Object.entries(splitTitles()).filter(([name]) => name === state.split || index.items.some((item) => item[2] === name));
  const search = el("input", { id: "pb-search", type: "search", value: state.search, oninput: () => set("search")(search.value) });
  const tags = index.tags.map((tag, n) => {
    const sizes = tag.values.map(() => 0);
    for (const item of index.items) for (const value of item[3][n]) sizes[value]++;
    const options = [...tag.values.keys()].sort((a, b) => sizes[b] - sizes[a]).map((at) => [tag.values[at], `${tag.values[at]} (${count(sizes[at])})`]);
    return choice(`pb-tag-${n}`, tag.title, [any, ...options], tag.values[state.tags[n]], set(tag.key));
  });
  // The first tag is geometry, or the one that the benchmark lists first. The rest wait until they are asked for.
  const rest = [splits.length > 0 && choice("pb-split", t("Split"), [any, ...splits], state.split, set("split")), ...tags.slice(1)].filter(Boolean);
  const isUsed = state.split !== "all" || state.tags.slice(1).some((value) => value >= 0);
  return el(
    "div",
    {},
    el("div", { class: "pb-items-filters" }, entryChoice(index, state, go), tags[0], el("div", { class: "pb-items-field" }, el("label", { for: search.id }, t("Search questions")), search)),
    rest.length > 0 && el("details", { class: "pb-items-more", open: isUsed }, el("summary", {}, t("More filters")), el("div", { class: "pb-items-filters" }, rest)),
  );
}

function outcomes(index, state, go) {
  const pool = matches(index, { ...state, outcome: -1 });
  const option = (position, value, text, number) =>
    el(
      "label",
      {},
      el("input", { type: "radio", name: "outcome", id: `pb-outcome-${position}`, checked: position === state.outcome, onchange: () => go({ outcome: value, page: "" }) }),
      text,
      el("small", {}, count(number)),
    );
  return el(
    "div",
    { class: "pb-items-outcomes", role: "radiogroup", "aria-label": t("Outcome") },
    option(-1, "", t("All"), pool.length),
    index.outcomes.map(
      (outcome, n) =>
        (n === state.outcome || state.entry.fared.includes(n)) &&
        option(n, outcome.name, badge(outcome.merit, outcome.title), pool.filter((item) => state.entry.fared[item] === n).length),
    ),
  );
}

function row(index, state, position) {
  const [id, question, split] = index.items[position];
  const outcome = index.outcomes[state.entry?.fared[position]];
  const best = index.entries.filter((entry) => entry.fared[position] === 0).length;
  const others = outcome && outcome.merit !== "neutral" && index.entries.length > 1;
  const link = el("a", { id: `pb-item-${position}`, href: changed({ item: id, entry: state.entry?.id, page: "" }) }, question);
  const tally = { outcome: index.outcomes[0].title, n: count(best), all: count(index.entries.length) };
  const notes = [id, split === "flagged" && t("Flagged"), others && t("{outcome}: {n} of {all} entries", tally)];
  return el(
    "li",
    {},
    el("div", {}, el("div", {}, link), el("small", {}, notes.filter(Boolean).join(" · "))),
    outcome && badge(outcome.merit, outcome.title),
  );
}

/** With the sentence that tells a screen reader what is listed. */
export function results(index, state, go) {
  const found = matches(index, state);
  const last = Math.max(1, Math.ceil(found.length / PER_PAGE));
  const page = Math.min(state.page, last);
  const shown = found.slice((page - 1) * PER_PAGE, page * PER_PAGE);
  const first = (page - 1) * PER_PAGE + 1;
  const status = found.length
    ? t("Items {first} to {last} of {all}", { first: count(first), last: count(first + shown.length - 1), all: count(found.length) })
    : t("No item passes these filters.");
  const turn = (to, text) => to >= 1 && to <= last && el("a", { href: changed({ page: to > 1 && to }) }, text);
  const reset = !found.length && el("a", { href: location.pathname + (state.entry ? `?${new URLSearchParams({ entry: state.entry.id })}` : "") }, t("Clear the filters"));
  const nodes = [
    state.entry && outcomes(index, state, go),
    el("ul", { class: "pb-items-list", tabindex: "-1", "aria-label": t("Items") }, shown.map((position) => row(index, state, position))),
    el("nav", { class: "pb-items-steps", "aria-label": t("Pages of items") }, el("span", {}, status), reset, turn(page - 1, t("← Previous")), turn(page + 1, t("Next →"))),
  ];
  return [nodes.filter(Boolean), status];
}
