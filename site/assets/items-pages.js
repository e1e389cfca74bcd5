// Pages of documents, with the gold's boxes and the answer's drawn on them.
import { address, load } from "./items-data.js";
import { el } from "./items-dom.js";
import { t } from "./words.js";

const A4 = [210, 297];
const UNITS_IN_A_PERCENT = 10;
// A label goes above a gold box and below a cited one, unless the page's edge is in the way.
const EDGE = 25;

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

function sheet({ name, page, marks }, image, showsDocuments) {
  const title = name ? t("{name}, page {page}", { name, page }) : t("Page {page}", { page });
  const [file, ...size] = image?.slice(2) ?? [null, ...A4];
  const paper = el("div", { class: "pb-sheet" }, file && el("img", { src: address(file), alt: title, loading: "lazy" }), marks.map(box));
  paper.style.aspectRatio = size.join(" / ");
  const why = showsDocuments ? t("The site has no image of this page.") : t("This site does not republish the document.");
  const enlarge = el("button", { type: "button", "aria-pressed": "false", onclick: () => enlarge.setAttribute("aria-pressed", figure.classList.toggle("pb-enlarged")) }, t("Enlarge"));
  const figure = el(
    "figure",
    { class: file ? null : "pb-blank" },
    el("figcaption", {}, el("span", {}, title, !file && el("small", {}, why)), file && enlarge),
    el("div", { class: "pb-sheet-frame", tabindex: file && "0", role: "group", "aria-label": title }, paper),
  );
  return figure;
}

/** Null if neither has a box. Pages with both kinds come first, and then the gold's. */
export async function pages(index, gold, answer) {
  const found = new Map();
  for (const [kind, record] of Object.entries({ gold, cited: answer })) {
    for (const [name, page, edges, label, minor] of record?.marks ?? []) {
      const key = JSON.stringify([name, page]);
      if (!found.has(key)) found.set(key, { name, page, marks: [] });
      found.get(key).marks.push({ edges, label, minor, kind });
    }
  }
  if (!found.size) return null;
  const images = await load(index.images);
  const kinds = ({ marks }) => new Set(marks.map((mark) => mark.kind)).size;
  const imageOf = (each) => images.find(([name, page]) => name === each.name && page === each.page);
  return el(
    "section",
    { class: "pb-items-pages" },
    el("h3", {}, t("On the page")),
    el("p", { class: "pb-items-key" }, el("span", { class: "pb-box-gold" }, t("Gold: solid line")), el("span", { class: "pb-box-cited" }, t("Cited: dashed line"))),
    [...found.values()].sort((a, b) => kinds(b) - kinds(a)).map((each) => sheet(each, imageOf(each), index.showsDocuments)),
  );
}
