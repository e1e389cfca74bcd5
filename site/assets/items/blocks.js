// The blocks in which a task describes an item. Nothing here knows any task.
import { badge, el } from "./dom.js";
import { t } from "../words.js";

const LONG = 700;

/** A long text is folded, so that the verdicts below it stay in sight. */
function passage(text) {
  const body = el("p", { class: "pb-items-text", dir: "auto" }, text);
  if (text.length <= LONG) return body;
  const show = (open) => {
    body.textContent = open ? text : `${[...text].slice(0, LONG / 2).join("").trimEnd()}…`;
    button.textContent = open ? t("Show less") : t("Show all");
    button.setAttribute("aria-expanded", open);
  };
  const button = el("button", { type: "button", onclick: () => show(button.getAttribute("aria-expanded") !== "true") });
  show(false);
  return [body, button];
}

function ruling([by, verdict, good, reason]) {
  const said = verdict && badge(good === null ? "neutral" : good ? "right" : "wrong", verdict);
  return el("div", { class: "pb-items-ruling" }, said, by && [" ", el("small", {}, by)], reason && passage(reason));
}

function decision([subject, note, rulings]) {
  return el("tr", {}, el("th", { scope: "row" }, passage(subject), note && el("small", {}, note)), el("td", {}, rulings.map(ruling)));
}

function body(block) {
  if (block.withheld) return el("p", { class: "pb-note" }, t("Not shown, as it may quote documents that this site does not republish."));
  if (block.rows) return el("table", { class: "pb-items-decisions", "aria-label": block.title }, el("tbody", {}, block.rows.map(decision)));
  if (block.texts) return el("ol", {}, block.texts.map((text) => el("li", {}, passage(text))));
  return passage(block.text);
}

const heading = (block) => el("h4", { class: "pb-items-run" }, block.title, " ", badge(...block.outcome));

export const blocks = (list = []) => list.map((block) => (block.outcome ? heading(block) : [el("h4", {}, block.title), body(block)]));
