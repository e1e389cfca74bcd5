// Draws each chart when it comes into view. Plotly is large, so it is fetched only then, and from this site.
import { namesFor } from "./names.js";
import { savePicture } from "./pictures.js";
import { t } from "../words.js";

const NARROW = 560;
const SETTINGS = { displayModeBar: false, showSendToCloud: false, typesetMath: false };
const figures = new Map(); // The text of each drawn chart's file.

const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true });

let loading;
const plotly = () =>
  (loading ??= new Promise((onload, onerror) => {
    const src = new URL("../plotly.min.js", import.meta.url);
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  }));

/** The figure, with each CSS variable among its colours as the colour scheme now has it. */
function coloured(text, element) {
  const probe = element.appendChild(document.createElement("span"));
  const resolve = (colour) => {
    probe.style.color = colour;
    // Plotly reads no colour in the notation that a mixed or derived one is computed to.
    pen.clearRect(0, 0, 1, 1);
    pen.fillStyle = getComputedStyle(probe).color;
    pen.fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha] = pen.getImageData(0, 0, 1, 1).data;
    return alpha === 255 ? `rgb(${red}, ${green}, ${blue})` : `rgba(${red}, ${green}, ${blue}, ${alpha / 255})`;
  };
  const figure = JSON.parse(text, (key, value) => {
    if (key === "colorscale") return value.map(([at, colour]) => [at, resolve(colour)]);
    return /color$/.test(key) && typeof value === "string" ? resolve(value) : value;
  });
  probe.remove();
  return figure;
}

async function draw(chart) {
  const plot = chart.firstElementChild;
  const { data, layout, narrow, names } = coloured(figures.get(chart), chart);
  const { color, fontFamily } = getComputedStyle(chart);
  const isNarrow = chart.clientWidth < NARROW;
  if (isNarrow) for (const [axis, changes] of Object.entries(narrow)) Object.assign(layout[axis], changes);
  const font = { color, family: fontFamily, size: isNarrow ? 11 : 12 };
  await Plotly.newPlot(plot, data, { ...layout, font, width: plot.clientWidth }, SETTINGS);
  if (names.length) await Plotly.relayout(plot, { annotations: namesFor(plot, names, font, layout.hoverlabel.bgcolor) });
  chart.dataset.drawn = chart.clientWidth;
}

// One at a time, so that a redrawing never overtakes an earlier one.
let queue = Promise.resolve();
const redraw = (chart) => (queue = queue.then(() => draw(chart)).catch(() => giveUp(chart)));

function giveUp(chart) {
  const section = chart.closest("section");
  figures.delete(chart);
  section.querySelector("details").open = true;
  section.querySelector(".pb-save").hidden = true;
  section.querySelector("figure").replaceChildren(t("The chart could not be loaded. The table has its numbers."));
}

async function load(chart) {
  try {
    const [answer] = await Promise.all([fetch(chart.dataset.figure), plotly()]);
    if (!answer.ok) return giveUp(chart);
    figures.set(chart, await answer.text());
  } catch {
    return giveUp(chart);
  }
  await redraw(chart);
  resized.observe(chart);
}

const loads = new Map();
const loaded = (chart) => loads.get(chart) ?? loads.set(chart, load(chart)).get(chart);

function watch(chart) {
  inView.observe(chart);
  chart.closest("section").querySelector(".pb-save").onclick = async ({ target: { value } }) => {
    await loaded(chart);
    if (value && figures.has(chart)) savePicture(chart, value, (each) => coloured(JSON.stringify(each), chart));
  };
}

const resized = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    if (target.clientWidth && target.clientWidth !== Number(target.dataset.drawn)) redraw(target);
  }
});

const inView = new IntersectionObserver((changes) => {
  for (const { target } of changes.filter((change) => change.isIntersecting)) {
    inView.unobserve(target);
    loaded(target);
  }
});

new MutationObserver(() => [...figures.keys()].filter((chart) => chart.isConnected).forEach(redraw)).observe(document.body, {
  attributeFilter: ["data-md-color-scheme"],
});

// The theme announces each page, also where it swaps pages without loading the document again.
document$.subscribe(() => document.querySelectorAll(".pb-plot").forEach(watch));
