// Saves a drawn chart as SVG or PNG, with its question, its key and its source, so that it can stand alone.
import { save } from "../dom.js";

const LINE = 20;
const CHARACTER = 6.5;

/** Plotly renders links and other HTML in a text. */
const escaped = (text) => text.replace(/[&<>]/g, (mark) => `&#${mark.codePointAt(0)};`);

/** A text in lines of about `width` pixels. */
const wrapped = (text, width) => text.match(new RegExp(`.{1,${Math.floor(width / CHARACTER)}}(\\s|$)|.{1,${Math.floor(width / CHARACTER / 2)}}`, "gu")).map(escaped);

/** `colours` resolves the CSS variables among the colours of an object. */
export async function savePicture(chart, format, colours) {
  const [section, { name, source }] = [chart.closest("section"), document.getElementById("pb-scope").dataset];
  const { data, layout } = chart.firstElementChild;
  const width = Math.max(layout.width, 640);
  const key = [...section.querySelectorAll(".pb-key li")].map(({ firstChild: mark, lastChild: label }) => {
    const { color } = colours({ color: mark.style.color });
    return `<span style="color:${color}">${mark.textContent}</span> ${escaped(label.textContent)}`;
  });
  const lines = [...wrapped(section.previousElementSibling.firstChild.textContent, width - 80).map((line) => `<b>${line}</b>`), ...wrapped(source, width), ...key];
  // A heatmap's labels stand above it, between it and the title.
  const room = LINE * lines.length + 24 + (layout.xaxis.side !== "top" ? 0 : layout.xaxis.tickangle ? 90 : 30);
  const title = { text: lines.join("<br>"), font: { size: 13 }, x: 0, xref: "container", y: 1, yref: "container", xanchor: "left", yanchor: "top", pad: { l: 12, t: 26 } };
  const { bgcolor } = colours({ bgcolor: "var(--md-default-bg-color)" });
  const height = layout.height + room;
  const whole = { ...layout, title, width, height, margin: { l: 16, r: 20, t: room, b: 16 }, paper_bgcolor: bgcolor };
  const address = await Plotly.toImage({ data, layout: whole }, { format, width, height, scale: format === "png" ? 2 : 1 });
  save(await (await fetch(address)).blob(), `${name}-${section.id.replace("chart-", "")}.${format}`);
}
