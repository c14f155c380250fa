// Elements are only ever built here, from nodes and strings, so no text is read as markup.

export const byId = (id) => document.getElementById(id);

const present = (children) =>
  children.flat(Infinity).filter((child) => child !== false && child != null && child !== "");

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "style")
      for (const rule of Object.entries(value)) node.style.setProperty(...rule);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, children);
}

export const el = (tag, attributes = {}, ...children) =>
  build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export function fill(node, ...children) {
  const fragment = new DocumentFragment();
  for (const child of present(children)) fragment.append(child);
  node.replaceChildren(fragment);
  return node;
}

export const button = (text, onclick, attributes = {}) =>
  el("button", { type: "button", onclick, ...attributes }, text);

/** Text for screen readers alone. */
export const unseen = (text) => el("span", { class: "unseen" }, text);

export const announce = (text) => fill(byId("announcer"), text);

/** A link where the address is http or https, and plain text otherwise. */
export function linked(text, address) {
  const url = URL.canParse(address ?? "") ? new URL(address) : null;
  if (!["http:", "https:"].includes(url?.protocol)) return el("bdi", {}, text);
  const link = { href: url.href, title: url.host, target: "_blank", rel: "noopener noreferrer" };
  return el("a", link, el("bdi", {}, text));
}

/** The text with each of its spans, which count code points, replaced by `mark(span, words)`. */
export function withSpans(text, spans, mark) {
  const characters = [...text];
  const cut = (start, end) => characters.slice(start, end).join("");
  let reached = 0;
  const parts = spans.map((span) => {
    const gap = cut(reached, span.start);
    reached = span.end;
    return [gap, mark(span, cut(span.start, span.end))];
  });
  return [parts, cut(reached)];
}

/** Redraws, and gives the focus back to the control with the same id. */
export function keepingFocus(redraw) {
  const { id } = document.activeElement;
  redraw();
  if (id && document.activeElement === document.body) byId(id)?.focus({ preventScroll: true });
}
