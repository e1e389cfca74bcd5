// What a reader does to a row: ticks it for a comparison or, on a phone, opens it for the columns that do not fit.
import { element } from "../dom.js";
import { t } from "../words.js";

/** Puts a box in each scored row. Returns the function that tells the comparison's link of the reader's choices. */
export function addTicks(table, address) {
  const tray = element("div", { className: "pb-tray", role: "status" });
  let [ticked, context] = [[], []];
  function show() {
    const [a, b] = ticked;
    if (!b) return tray.replaceChildren(...(a ? [element("span", {}, t("Tick another entry to compare it with {name}.", a))] : []));
    const href = `${address}?${new URLSearchParams([["a", a.entry], ["b", b.entry], ...context])}`;
    tray.replaceChildren(element("a", { href }, t("Compare “{a}” with “{b}” →", { a: a.name, b: b.name })));
  }
  for (const { row, entry, name } of table.rows.filter(({ entry }) => entry)) {
    const box = element("input", { type: "checkbox", className: "pb-tick", ariaLabel: t("Compare {name}", { name }) });
    box.addEventListener("change", () => {
      ticked = [...ticked, { entry, name, box }].filter((each) => each.box.checked);
      if (ticked.length > 2) ticked.shift().box.checked = false;
      show();
    });
    row.cells[0].append(box);
  }
  table.table.parentElement.after(tray);
  table.table.classList.add("pb-ticks");
  return (chosen) => {
    context = chosen;
    show();
  };
}

/** Puts a button in each row that has figures. Returns the function that closes them all. */
export function addOpeners(table) {
  const open = new Map();
  function close(button) {
    open.get(button).remove();
    open.delete(button);
    button.ariaExpanded = "false";
  }
  function toggle(row, button) {
    if (open.has(button)) return close(button);
    const pairs = table.headings.slice(3).map((heading) => {
      const cell = table.cell(row, heading);
      const value = element("dd", { className: cell.className }, ...cell.cloneNode(true).childNodes);
      value.style.cssText = cell.style.cssText;
      return element("div", {}, element("dt", {}, heading.firstElementChild.textContent, " ", heading.lastElementChild.cloneNode(true)), value);
    });
    open.set(button, element("tr", { className: "pb-rest" }, element("td", { colSpan: 3 }, element("dl", {}, ...pairs))));
    row.after(open.get(button));
    button.ariaExpanded = "true";
  }
  for (const { row, name } of table.rows.filter(({ entry, row }) => entry || row.cells.length > 3)) {
    const button = element("button", { type: "button", className: "pb-opener", ariaExpanded: "false", ariaLabel: t("More on {name}", { name }) });
    row.cells[1].append(button);
    row.addEventListener("click", ({ target }) => button.offsetParent && !target.closest("a, input") && toggle(row, button));
  }
  return () => [...open.keys()].forEach(close);
}
