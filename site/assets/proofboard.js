// Draws each chart when it comes into view. Plotly is large, so it is fetched only then, and from this site.
(() => {
  const source = new URL("plotly.min.js", document.currentScript.src);
  let loading;
  const plotly = () =>
    (loading ??= new Promise((resolve, reject) => {
      document.head.append(Object.assign(document.createElement("script"), { src: source, onload: resolve, onerror: reject }));
    }));

  const font = (element) => {
    const style = getComputedStyle(element);
    return { color: style.color, family: style.fontFamily, size: 12 };
  };

  async function draw(chart) {
    const figure = JSON.parse(chart.querySelector("script").textContent);
    const plot = chart.appendChild(document.createElement("div"));
    plot.style.height = `${figure.layout.height}px`;
    try {
      await plotly();
    } catch {
      plot.remove(); // The table below has the same numbers.
      return;
    }
    const settings = { displayModeBar: false, showSendToCloud: false, responsive: true };
    await Plotly.newPlot(plot, figure.data, { ...figure.layout, font: font(chart) }, settings);
  }

  const inView = new IntersectionObserver(
    (changes) => {
      for (const { target } of changes.filter((change) => change.isIntersecting)) {
        inView.unobserve(target);
        draw(target);
      }
    },
    { rootMargin: "200px" },
  );
  document$.subscribe(() => document.querySelectorAll(".pb-chart").forEach((chart) => inView.observe(chart)));

  new MutationObserver(() => {
    for (const plot of document.querySelectorAll(".pb-chart .js-plotly-plot")) Plotly.relayout(plot, { font: font(plot.parentNode) });
  }).observe(document.body, { attributeFilter: ["data-md-color-scheme"] });
})();
