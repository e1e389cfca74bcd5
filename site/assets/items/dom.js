// The explorer's elements. Children that are strings become text, so nothing from data is ever parsed as HTML.

export function el(name, attributes = {}, ...children) {
  const element = document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(key, value === true ? "" : value);
  }
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

/** A labelled select of [value, text] pairs. */
export function choice(id, label, options, chosen, onChange) {
  const select = el(
    "select",
    { id, onchange: () => onChange(select.value) },
    options.map(([value, text]) => el("option", { value, selected: value === chosen }, text)),
  );
  return el("div", { class: "pb-items-field" }, el("label", { for: id }, label), select);
}

const SIGNS = { right: "✓", partly: "≈", wrong: "✗", neutral: "•" };

/** A sign and words, so that colour is never the only signal. */
export function badge(merit, text) {
  return el("span", { class: `pb-merit pb-merit-${merit}` }, el("b", { "aria-hidden": "true" }, SIGNS[merit]), " ", text);
}

export const count = (number) => number.toLocaleString("en");
