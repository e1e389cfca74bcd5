// What every page does: its menus close, its open tab comes into view, and some links keep the reader's choices.
import { save } from "./dom.js";

const menus = () => [...document.querySelectorAll(".pb-menu[open]")];
addEventListener("click", ({ target }) => {
  for (const menu of menus()) menu.open = menu.contains(target) && !target.closest("a, button");
});
addEventListener("keydown", ({ key }) => {
  for (const menu of key === "Escape" ? menus() : []) {
    menu.open = false;
    menu.firstElementChild.focus();
  }
});

const tab = document.querySelector(".pb-tabs [aria-current]");
if (tab) tab.parentElement.scrollLeft = tab.offsetLeft - (tab.parentElement.clientWidth - tab.clientWidth) / 2;

// A tab keeps only the split, and not a state of contamination that the item explorer alone knows.
const isSplit = ([name, value]) => name === "split" && ["clean", "all", "flagged"].includes(value);
for (const link of document.querySelectorAll("[data-keeps-query], .pb-tabs a")) {
  const isKept = link.matches(".pb-tabs a") ? isSplit : ([name]) => name !== "embed";
  for (const event of ["pointerdown", "focus", "click"]) {
    link.addEventListener(event, () => (link.search = new URLSearchParams([...new URLSearchParams(location.search)].filter(isKept))));
  }
}

// A page of tables for each split keeps the chosen one in its address.
for (const radio of document.querySelectorAll(".pb-splits [name=split]")) {
  radio.checked ||= radio.value === new URLSearchParams(location.search).get("split");
  radio.addEventListener("change", () => history.replaceState(null, "", radio.defaultChecked ? location.pathname : `?split=${radio.value}`));
}

// On a phone, these tables put each row's cells under its name, so each cell needs its column's heading.
for (const { tHead, tBodies } of document.querySelectorAll(".pb-stacked")) {
  for (const cell of tBodies[0].querySelectorAll("td")) cell.dataset.label = tHead.rows[0].cells[cell.cellIndex].textContent;
}

// A link to a folded part, or to something in one, unfolds it.
const target = document.getElementById(location.hash.slice(1));
if (target?.closest("details")) {
  target.closest("details").open = true;
  target.scrollIntoView();
}

// A board with no `site_url` does not know its own address, but the reader's browser does.
for (const place of document.querySelectorAll("[data-entry-address]")) place.textContent = new URL(".", location.href);
const [citation, file] = document.querySelectorAll("#pb-citation :is(code, a[download])");
if (citation && !citation.textContent.includes("\n  url = ")) {
  citation.textContent = citation.textContent.replace(/}$/, () => `  url = {${new URL(".", file.href)}},\n}`);
  file.addEventListener("click", (event) => {
    event.preventDefault();
    save(new Blob([citation.textContent, "\n"]), file.download);
  });
}
