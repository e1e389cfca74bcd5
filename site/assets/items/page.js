// The item explorer: shows what the address asks for, and follows its own links without loading the page again.
import { load } from "./data.js";
import { detail } from "./detail.js";
import { el } from "./dom.js";
import { filters, results } from "./list.js";
import { changed, read } from "./state.js";
import { t } from "../words.js";

const root = document.getElementById("pb-items");
const notice = el("p", { class: "pb-banner", role: "alert", hidden: true });
const status = el("p", { class: "pb-items-status", role: "status" });
const [controls, view] = [el("div"), el("div", {}, el("p", { class: "pb-note" }, t("Loading…")))];
root.replaceChildren(notice, controls, view, status);

let turn = 0;
let opened = -1;

function tell(text) {
  notice.textContent = text;
  notice.hidden = !text;
}

/** For a control: the address changes, and the history does not grow. */
function go(changes) {
  history.replaceState(null, "", changed(changes));
  show({ keepControls: true });
}

async function show({ keepControls = false, moved = false, returned = false } = {}) {
  const [own, focused] = [++turn, document.activeElement.id];
  root.setAttribute("aria-busy", "true");
  try {
    const index = await load("index.json", { cache: "no-cache" });
    const state = read(index);
    const [nodes, said] = state.item < 0 ? results(index, state, go) : [await detail(index, state, go), ""];
    if (own !== turn) return;
    if (state.item >= 0) controls.replaceChildren();
    else if (!keepControls) controls.replaceChildren(filters(index, state, go));
    view.replaceChildren(...nodes);
    status.textContent = said;
    tell(state.unknown.length ? t("This version has nothing for {what}, so that is ignored.", { what: state.unknown.join(", ") }) : "");
    const target = (focused && root.querySelector(`#${CSS.escape(focused)}`)) || (moved && view.querySelector("h2, .pb-items-list"));
    const origin = returned && view.querySelector(`#pb-item-${opened}`);
    if (origin) origin.focus();
    else if (target) target.focus({ preventScroll: true });
    opened = state.item;
    if (moved && root.getBoundingClientRect().top < 0) root.scrollIntoView();
  } catch (error) {
    if (own !== turn) return;
    tell(t("The data could not be loaded. The site may have been updated: load this page again."));
    view.replaceChildren();
    console.error(error);
  }
  root.setAttribute("aria-busy", "false");
}

root.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (link?.pathname !== location.pathname || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  history.pushState(null, "", link.href);
  show({ moved: true });
});
addEventListener("popstate", () => show({ returned: true }));
show();
