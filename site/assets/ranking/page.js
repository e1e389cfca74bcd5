// A ranking's controls. The address is the only state: a control changes it, and `show` follows it.
import { element, save } from "../dom.js";
import { t } from "../words.js";
import { firstColumns, read, written } from "./address.js";
import { columnChoices, columnsOf } from "./columns.js";
import { addOpeners, addTicks } from "./rows.js";
import { RankingTable } from "./table.js";

const part = (name) => document.getElementById(`pb-${name}`);
const control = (name) => document.querySelector(`.pb-controls [name=${name}]`);
const { base, name: version, compares } = part("choices").dataset;
// A suite, or a version with nothing scored, has only the sheet in its page.
const ONE_SHEET = { splits: ["all"], slices: [{ pairs: [] }], tags: {}, metrics: [], columns: "none", facets: [] };
const choices = { ...ONE_SHEET, ...JSON.parse(part("choices").textContent) };
const table = new RankingTable(part("ranking"));
const keys = table.headings.map((heading) => heading.dataset.column);
const splits = [...document.querySelectorAll(".pb-controls [name=split]")];
const tellComparison = compares === undefined ? null : addTicks(table, `${base}compare/`);
const closeRows = addOpeners(table);
const wanted = () => read(location.search, choices, keys);
const sheetKey = ({ split, slice, metric, columns }) => [split, slice, metric, columns].join();

let isTyping = false;
function choose(change, typing = false) {
  const address = written({ ...wanted().state, ...change }, choices);
  // A word that is typed is one step for the back button.
  if (address.search !== location.search) history[typing && isTyping ? "replaceState" : "pushState"](null, "", address);
  isTyping = typing;
  show();
}

const files = new Map();
function load(slice, metric) {
  const path = `${base}${choices.slices[slice].stem}-${metric}.json`;
  if (!files.has(path)) {
    const loading = fetch(path).then((answer) => (answer.ok ? answer.json() : Promise.reject(new Error(answer.status))));
    loading.catch(() => files.delete(path));
    files.set(path, loading);
  }
  return files.get(path);
}

const notice = (text) => Object.assign(part("notice"), { textContent: text, hidden: !text });

/** Fills a menu with [value, label], and hides it if it leaves no choice. */
function offer(name, options, chosen) {
  control(name).replaceChildren(...options.map(([value, label]) => new Option(label, value, false, value === chosen)));
  control(name).hidden = options.length < 2;
}

function setControls(state) {
  const { items } = choices.slices[state.slice];
  for (const radio of splits) {
    radio.checked = radio.value === state.split;
    radio.parentElement.querySelector("small").textContent = items[radio.value].toLocaleString("en");
  }
  const label = (each) => (each.by ? `${choices.tags[each.by]}: ${each.label} (${each.items[state.split]})` : t("No slice"));
  offer("slice", choices.slices.map((each, n) => [n, label(each)]), state.slice);
  offer("metric", choices.metrics.map((each, n) => [n, t("Rank by {title}", each)]), state.metric);
  offer("columns", columnChoices(choices, state.slice), state.columns);
  if (control("find").value !== state.find) control("find").value = state.find;
  filters.forEach((select, position) => (select.selectedIndex = state.filters[position]));
}

function setSheet(loaded, metric) {
  const { headline, badges, findings, caption, signature, command } = loaded.sheet;
  const focused = document.activeElement.closest("[data-column]")?.dataset.column;
  table.fill(loaded, metric);
  table.heading(focused)?.firstElementChild.focus();
  const chips = badges.flatMap(([kind, label]) => [" ", element("span", { className: `pb-chip pb-${kind}` }, label)]);
  part("findings").replaceChildren(element("summary", {}, element("strong", {}, headline), ...chips), ...findings.map((text) => element("p", {}, text)));
  for (const meaning of document.querySelectorAll("[data-metric]")) meaning.hidden = meaning.dataset.metric !== metric.name;
  part("caption").textContent = caption;
  for (const code of document.querySelectorAll("#pb-signature code")) code.textContent = signature;
  for (const code of document.querySelectorAll("#pb-command code")) code.textContent = code.textContent.replace(/.*/, () => command);
}

function setRows(state) {
  const options = choices.facets.flatMap((facet, position) => facet.options[state.filters[position] - 1] ?? []);
  const shown = table.filter(state.find, options);
  const narrowed = Boolean(state.find || options.length);
  table.sort(state.sort, state.reversed);
  part("shown").textContent = narrowed ? t("Showing {shown} of {total}. Ranks are among all entries.", { shown, total: table.rows.length }) : "";
  part("clear").hidden = !narrowed;
  part("filter").textContent = options.length ? t("Filters ({count})", { count: options.length }) : t("Filters");
  tellComparison?.([...written(state, choices).searchParams].filter(([name]) => ["split", "slice", "metric"].includes(name)));
}

let turn = 0;
// The page came with the first sheet written in.
let shown = sheetKey(read("", choices, keys).state);
async function show() {
  const { state, unknown } = wanted();
  const mine = ++turn;
  const busy = (value) => (part("ranking").ariaBusy = part("findings").ariaBusy = value);
  setControls(state);
  closeRows();
  if (shown !== sheetKey(state) && choices.metrics.length) {
    busy("true");
    const loaded = await columnsOf(choices, state, load).catch(() => null);
    if (mine !== turn) return;
    // After a failure the old numbers stay dimmed, since they are not those that the controls name.
    if (!loaded) return notice(t("These numbers could not be loaded, so the table is not the one you chose. Reload the page to try again."));
    setSheet(loaded, choices.metrics[state.metric]);
    shown = sheetKey(state);
  }
  notice(unknown.length ? t("This version does not publish {what}, so that part of the link is left out.", { what: unknown.join(", ") }) : "");
  setRows(state);
  busy("false");
}

async function download(ending) {
  const { fileOf } = await import("./downloads.js");
  if (part("ranking").ariaBusy === "true") return;
  const { split, slice, metric } = wanted().state;
  const caption = `${part("caption").textContent} ${part("shown").textContent}`.trim();
  const name = [version, split, ...choices.slices[slice].pairs, choices.metrics[metric]?.name].filter(Boolean).join("-");
  save(fileOf(table, ending, caption, part("signature")?.querySelector("code").textContent ?? ""), `${name}.${ending}`);
}

function offerEmbedding() {
  const address = Object.assign(new URL(base || ".", location), { search: written({ ...wanted().state, embed: true }, choices).search });
  const height = Math.min(900, part("ranking").offsetHeight + 220);
  const frame = element("iframe", { title: part("caption").textContent, width: "100%", height, loading: "lazy" });
  // A template's content loads nothing.
  element("template", {}).content.append(frame);
  Object.assign(frame, { src: address, style: "border: 0" });
  const code = element("textarea", { readOnly: true, rows: 5, value: frame.outerHTML, ariaLabel: "HTML" });
  const close = element("form", { method: "dialog" }, element("button", { className: "pb-button" }, t("Close")));
  const dialog = element("dialog", { className: "pb-dialog", onclose: () => dialog.remove() }, element("p", {}, t("Paste this into your page. The table follows the board as it changes.")), code, close);
  part("ranking").parentElement.after(dialog);
  dialog.showModal();
  code.select();
}

function onSelect(select, change) {
  select.addEventListener("change", () => choose(change(select)));
  return select;
}

function openFilters(isOpen) {
  part("facets").hidden = !isOpen;
  part("filter").ariaExpanded = isOpen;
}

const filters = choices.facets.map(({ label, options }) => {
  const select = element("select", {}, new Option(t("any")), ...options.map((each) => new Option(`${each.label} (${each.rows.length})`)));
  part("facets").append(element("label", {}, element("span", {}, label), select));
  return onSelect(select, () => ({ filters: filters.map((each) => each.selectedIndex) }));
});
table.head.addEventListener("click", ({ target }) => {
  const column = target.closest("[data-column]")?.dataset.column;
  const { sort, reversed } = wanted().state;
  if (column) choose({ sort: column, reversed: sort === column && !reversed });
});
for (const radio of splits) radio.addEventListener("change", () => choose({ split: radio.value }));
onSelect(control("slice"), ({ selectedIndex: slice }) => ({ slice, columns: firstColumns(choices, slice) }));
onSelect(control("metric"), ({ selectedIndex: metric }) => ({ metric }));
onSelect(control("columns"), ({ value: columns }) => ({ columns }));
control("find").addEventListener("input", ({ target }) => choose({ find: target.value }, true));
part("clear").addEventListener("click", () => {
  choose({ find: "", filters: [] });
  control("find").focus();
});
part("options").addEventListener("click", ({ target }) => (target.ariaExpanded = target.ariaExpanded !== "true"));
part("filter").addEventListener("click", () => openFilters(part("facets").hidden));
part("filter").hidden = !filters.length;
part("export").addEventListener("click", ({ target: { value } }) => value && (value === "embed" ? offerEmbedding() : download(value)));
addEventListener("popstate", () => {
  isTyping = false;
  show();
});

const first = wanted().state;
if (first.filters.some(Boolean)) openFilters(true);
// On a phone, a choice that the link has made must not be hidden.
part("options").ariaExpanded = Boolean(first.slice || first.metric || first.find || first.filters.some(Boolean));
if (first.embed) for (const link of document.querySelectorAll("article a")) link.target = "_blank";
show();
