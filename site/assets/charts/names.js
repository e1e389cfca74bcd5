// Puts names beside the points of a drawn chart. A name with no room is left out: the point tells it on hover.

const HEIGHT = 15;
const DOT = 6;

const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** A box around each straight part of the lines that go in steps. */
function steps(plot, xaxis, yaxis) {
  return plot.data
    .filter((series) => series.line?.shape === "hv")
    .flatMap((series) => {
      const [x, y] = [series.x.map((each) => xaxis.d2p(each)), series.y.map((each) => yaxis.d2p(each))];
      return x.slice(1).flatMap((right, n) => [
        { left: x[n], right, top: y[n] - 1, bottom: y[n] + 1 },
        { left: right - 1, right: right + 1, top: Math.min(y[n], y[n + 1]), bottom: Math.max(y[n], y[n + 1]) },
      ]);
    });
}

/** Plotly annotations that cover no other name, no named point and no step. */
export function namesFor(plot, names, font, bgcolor) {
  const { xaxis, yaxis } = plot._fullLayout;
  const pen = document.createElement("canvas").getContext("2d");
  pen.font = `${font.size}px ${font.family}`;
  const points = names.map((name) => ({ name, x: xaxis.d2p(name.x), y: yaxis.d2p(name.y) }));
  const taken = points.map(({ x, y }) => ({ left: x - DOT, right: x + DOT, top: y - DOT, bottom: y + DOT }));
  taken.push(...steps(plot, xaxis, yaxis));
  const fits = (box) =>
    box.left >= 0 && box.right <= xaxis._length + 10 && box.top >= -10 && box.bottom <= yaxis._length && !taken.some((other) => meet(box, other));

  return points.flatMap(({ name, x, y }) => {
    const width = pen.measureText(name.text).width + 4;
    const beside = (dy) => [[DOT + 2, dy], [-DOT - 2 - width, dy]];
    const near = [...beside(0), [-width / 2, -HEIGHT], [-width / 2, HEIGHT], ...beside(-10), ...beside(10)];
    const far = [-1, 1, -2, 2, -3, 3].flatMap((row) => beside(row * HEIGHT * 1.7));
    for (const place of [...near, ...far]) {
      const [dx, dy] = place;
      const box = { left: x + dx, right: x + dx + width, top: y + dy - HEIGHT / 2, bottom: y + dy + HEIGHT / 2 };
      if (!fits(box)) continue;
      taken.push(box);
      const pointer = { ax: dx + width / 2, ay: dy, arrowhead: 0, arrowwidth: 0.5, arrowcolor: font.color, standoff: DOT };
      const shift = { showarrow: false, xshift: dx + width / 2, yshift: -dy };
      // Anchoring at the end that faces the point keeps the pointer short.
      const end = dx > 0 ? { xanchor: "left", ax: dx } : { xanchor: "right", ax: dx + width };
      return [{ ...name, bgcolor, borderpad: 0, ...(near.includes(place) ? shift : { ...pointer, ...end }) }];
    }
    return [];
  });
}
