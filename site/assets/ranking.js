// The leaderboard's controls. The address is the only state: a control changes it, and `show` follows it.
import { read, written } from "./ranking-address.js";
import { RankingTable, element } from "./ranking-table.js";
import { t } from "./words.js";

const part = (name) => document.getElementById(`pb-${name}`);
const control = (name) => document.querySelector(`.pb-scripted [name=${name}]`);
const choices = JSON.parse(part("choices").textContent);
const table = new RankingTable(part("ranking"));
const columns = [...table.headings.keys()];
const splits = [...document.querySelectorAll(".pb-scripted [name=split]")];
const laterCommands = part("command").querySelector("code").textContent.replace(/.*/, "");
const wanted = () => read(location.search, choices, columns);
const isFirst = ({ split, slice, metric }) => split === choices.splits[0] && !slice && !metric;

let isTyping = false;
function choose(change, typing = false) {
  const address = written({ ...wanted().state, ...change }, choices, columns);
  // A word that is typed is one step for the back button.
  if (address.search !== location.search) history[typing && isTyping ? "replaceState" : "pushState"](null, "", address);
  isTyping = typing;
  show();
}

const files = new Map();
function sheetsOf({ slice, metric }) {
  const path = `${choices.slices[slice].stem}-${metric}.json`;
  if (!files.has(path)) {
    const loading = fetch(path).then((answer) => (answer.ok ? answer.json() : Promise.reject(new Error(answer.status))));
    loading.catch(() => files.delete(path));
    files.set(path, loading);
  }
  return files.get(path);
}

function notice(text) {
  Object.assign(part("notice"), { textContent: text, hidden: !text });
}

function setControls(state) {
  for (const radio of splits) radio.checked = radio.value === state.split;
  if (control("slice")) {
    choices.slices.forEach(({ labels }, position) => (control("slice").options[position].text = labels[state.split]));
    control("slice").selectedIndex = state.slice;
    // A closed menu does not show the group that its value is in.
    control("slice").previousElementSibling.textContent = state.slice ? t("Slice by {group}", choices.slices[state.slice]) : t("Slice");
  }
  if (control("metric")) control("metric").selectedIndex = state.metric;
  if (control("find").value !== state.find) control("find").value = state.find;
  filters.forEach((select, position) => (select.selectedIndex = state.filters[position]));
}

function setSheet(sheets, state) {
  const sheet = sheets[state.split];
  const metric = choices.metrics[state.metric].name;
  table.fill(sheet, sheets[sheet.beside], [...written(state, choices, columns).searchParams].filter(([name]) => ["split", "slice", "metric"].includes(name)));
  part("findings").replaceChildren(
    ...sheet.findings.map((text) => element("p", {}, text)),
    ...sheet.cautions.map((text) => element("p", { className: "pb-caution" }, text)),
  );
  for (const meaning of document.querySelectorAll("[data-metric]")) meaning.hidden = meaning.dataset.metric !== metric;
  part("command").querySelector("code").textContent = sheet.command + laterCommands;
  for (const each of document.querySelectorAll("[data-first-sheet]")) each.hidden = !isFirst(state);
}

function setRows(state) {
  const options = choices.facets.flatMap((facet, position) => facet.options[state.filters[position] - 1] ?? []);
  const shown = table.filter(state.find, options);
  const narrowed = Boolean(state.find || options.length);
  table.sort(state.sort, state.reversed, choices.metrics[state.metric].higher);
  part("shown").textContent = narrowed ? t("Showing {shown} of {total}. Ranks are among all entries.", { shown, total: table.rows.length }) : "";
  part("clear").hidden = !narrowed;
  if (part("filter")) part("filter").textContent = options.length ? t("Filters ({count})", { count: options.length }) : t("Filters");
}

let turn = 0;
async function show() {
  const { state, unknown } = wanted();
  const mine = ++turn;
  const busy = (value) => (part("ranking").ariaBusy = part("findings").ariaBusy = value);
  setControls(state);
  busy("true");
  const sheets = await sheetsOf(state).catch(() => null);
  if (mine !== turn) return;
  // After a failure the old numbers stay dimmed, since they are not those that the controls name.
  if (!sheets) return notice(t("These numbers could not be loaded, so the table is not the one you chose. Reload the page to try again."));
  notice(unknown.length ? t("This version does not publish {what}, so that part of the link is left out.", { what: unknown.join(", ") }) : "");
  const sheet = sheets[state.split];
  // The page came with the first sheet written in.
  if (table.sheet ? table.sheet !== sheet : !isFirst(state)) setSheet(sheets, state);
  Object.assign(table, { sheet, beside: sheets[sheet.beside] });
  setRows(state);
  busy("false");
}

function onSelect(select, change) {
  select?.addEventListener("change", () => choose(change(select.selectedIndex)));
  return select;
}

function openFilters(isOpen) {
  part("facets").hidden = !isOpen;
  part("filter").ariaExpanded = isOpen;
}

for (const { group } of control("slice") ? choices.slices.slice(1) : []) {
  if (control("slice").querySelector("optgroup:last-child")?.label !== group) control("slice").append(element("optgroup", { label: group }));
  control("slice").lastElementChild.append(new Option());
}
const filters = choices.facets.map(({ label, options }) => {
  const select = element("select", {}, new Option(t("any")), ...options.map((each) => new Option(`${each.label} (${each.rows.length})`)));
  part("facets").append(element("label", {}, element("span", {}, label), select));
  return onSelect(select, () => ({ filters: filters.map((each) => each.selectedIndex) }));
});
for (const [column, heading] of table.headings) {
  const title = heading.querySelector(".pb-title");
  const onclick = () => {
    const { sort, reversed } = wanted().state;
    choose({ sort: column, reversed: sort === column && !reversed });
  };
  title.replaceWith(element("button", { type: "button", className: "pb-title", onclick }, title.textContent));
}
for (const radio of splits) radio.addEventListener("change", () => choose({ split: radio.value }));
onSelect(control("slice"), (slice) => ({ slice }));
onSelect(control("metric"), (metric) => ({ metric }));
control("find").addEventListener("input", ({ target }) => choose({ find: target.value }, true));
part("clear").addEventListener("click", () => {
  choose({ find: "", filters: [] });
  control("find").focus();
});
part("filter")?.addEventListener("click", () => openFilters(part("facets").hidden));
if (wanted().state.filters.some(Boolean)) openFilters(true);
addEventListener("popstate", () => {
  isTyping = false;
  show();
});
show();
