// What every page does: its menus close, its open tab comes into view, and some links keep the reader's choices.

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

for (const link of document.querySelectorAll("[data-keeps-query]")) {
  for (const event of ["pointerdown", "focus", "click"]) link.addEventListener(event, () => (link.search = location.search));
}
