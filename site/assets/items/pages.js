// Crops of documents around the gold's boxes and the answer's, each of which opens its whole page.
import { address, load } from "./data.js";
import { el } from "./dom.js";
import { t } from "../words.js";

const A4 = [210, 297];
const UNITS_IN_A_PERCENT = 10;
// A label goes above a gold box and below a cited one, unless the page's edge is in the way.
const EDGE = 25;
// In thousandths of a page. A crop is never so narrow that its image would be blown up.
const MARGIN = 22;
const LEAST_WIDTH = 600;

// A whole page is framed just inside its edge, with no tint.
const FRAMES = { gold: [5, 4, 995, 996], cited: [18, 14, 982, 986] };

function box({ edges, label, minor, kind }) {
  const isPage = edges.join() === "0,0,1000,1000";
  const [x1, y1, x2, y2] = isPage ? FRAMES[kind] : edges;
  const inside = kind === "gold" ? y1 < EDGE : y2 > 1000 - EDGE;
  const flipped = kind === "gold" ? x1 > 750 : x2 < 250;
  const classes = ["pb-box", `pb-box-${kind}`, minor && "pb-box-minor", isPage && "pb-box-page", inside && "pb-box-inside", flipped && "pb-box-flipped"];
  const drawn = el("div", { class: classes.filter(Boolean).join(" ") }, el("span", {}, label));
  for (const [side, units] of Object.entries({ left: x1, top: y1, width: x2 - x1, height: y2 - y1 })) {
    drawn.style[side] = `${units / UNITS_IN_A_PERCENT}%`;
  }
  return drawn;
}

const titleOf = ({ name, page }) => (name ? t("{name}, page {page}", { name, page }) : t("Page {page}", { page }));

function paper({ marks, image }, alt) {
  const [file, ...size] = image?.slice(2) ?? [null, ...A4];
  const sheet = el("div", { class: "pb-sheet" }, file && el("img", { src: address(file), alt, loading: "lazy" }), marks.map(box));
  sheet.style.aspectRatio = size.join(" / ");
  return sheet;
}

/** Shows the whole page over the item, scrolled to the box that the reader came from. */
function openPage(page, mark) {
  const close = el("form", { method: "dialog" }, el("b", {}, titleOf(page)), el("button", { class: "pb-button" }, t("Close")));
  const frame = el("div", { class: "pb-sheet-frame", tabindex: "0", role: "group", "aria-label": titleOf(page) }, paper(page, titleOf(page)));
  const dialog = el("dialog", { class: "pb-dialog pb-page", "aria-label": titleOf(page), onclose: () => dialog.remove(), onclick: ({ target }) => target === dialog && dialog.close() }, close, key(), frame);
  document.getElementById("pb-items").append(dialog);
  dialog.showModal();
  frame.querySelectorAll(".pb-box")[page.marks.indexOf(mark)].scrollIntoView({ block: "center", inline: "center" });
}

/** From and to, around a box's two edges: with a margin, at least `least` long, and within the page. */
function around(low, high, least) {
  const length = Math.min(1000, Math.max(least, high - low + 2 * MARGIN));
  const start = Math.min(Math.max(0, (low + high - length) / 2), 1000 - length);
  return [start, length];
}

/** The part of a page around one box, with the other side's boxes that meet it. A page with no image is shown whole, and small. */
function crop(page, mark, showsDocuments) {
  const [x1, y1, x2, y2] = page.image ? mark.edges : [0, 0, 1000, 1000];
  const [[left, width], [top, height]] = [around(x1, x2, LEAST_WIDTH), around(y1, y2, 0)];
  const [across, down] = page.image?.slice(3) ?? A4;
  const meets = ({ kind, edges: [left, top, right, bottom] }) => kind !== mark.kind && left < x2 && x1 < right && top < y2 && y1 < bottom;
  const sheet = paper({ ...page, marks: page.marks.filter((each) => each === mark || meets(each)) }, "");
  Object.assign(sheet.style, { width: `${1e5 / width}%`, left: `${(-100 * left) / width}%`, top: `${(-100 * top) / height}%` });
  const label = t("{label}: see the whole page", mark);
  const button = el("button", { type: "button", class: "pb-crop", "aria-label": label, title: label, onclick: () => openPage(page, mark) }, sheet);
  button.style.setProperty("--shape", (across * width) / (down * height));
  const why = showsDocuments ? t("The site has no image of this page.") : t("This site does not republish the document.");
  const caption = el("figcaption", {}, el("b", { class: `pb-label-${mark.kind}` }, mark.label), " ", titleOf(page), !page.image && el("small", {}, why));
  return el("figure", { class: !page.image && "pb-blank" }, caption, button);
}

export const key = () => el("p", { class: "pb-items-key" }, el("span", { class: "pb-box-gold" }, t("Gold: solid line")), el("span", { class: "pb-box-cited" }, t("Cited: dashed line")));

const area = ([x1, y1, x2, y2]) => Math.max(0, x2 - x1) * Math.max(0, y2 - y1);

/** How well a box matches the gold of its page: 2 if they share over half of their area, 1 if any, and else 0. */
function match([{ marks }, { edges }]) {
  const shares = marks.filter(({ kind }) => kind === "gold").map((gold) => {
    const both = area(edges.map((edge, n) => (n < 2 ? Math.max : Math.min)(edge, gold.edges[n])));
    return both && both / (area(edges) + area(gold.edges) - both);
  });
  return Math.ceil(2 * Math.max(0, ...shares));
}

/** The gold's crops, and the answer's, of which those that match the gold come first. */
export async function crops(index, gold, answer) {
  if (!gold.marks && !answer?.marks) return [[], []];
  const [images, found] = [await load(index.images), new Map()];
  const placed = Object.entries({ gold, cited: answer }).map(([kind, record]) =>
    (record?.marks ?? []).map(([name, page, edges, label, minor]) => {
      const id = JSON.stringify([name, page]);
      if (!found.has(id)) found.set(id, { name, page, marks: [], image: images.find((each) => each[0] === name && each[1] === page) });
      found.get(id).marks.push({ edges, label, minor, kind });
      return [found.get(id), found.get(id).marks.at(-1)];
    }),
  );
  placed[1].sort((a, b) => match(b) - match(a));
  return placed.map((marks) => marks.map(([page, mark]) => crop(page, mark, index.showsDocuments)));
}
