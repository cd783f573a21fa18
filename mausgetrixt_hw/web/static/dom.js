// Views are functions from the state to elements. Text only ever becomes text nodes, never markup.

const SVG = new Set(["svg", "use", "g", "circle", "rect", "polyline", "path", "text", "title"]);
const HANDLERS = ["onclick", "oninput", "onchange", "onsubmit", "onkeydown"];

/** h("button.big", {onclick}, "Roll"). A changed `key` makes a new element, which restarts its animation. */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = SVG.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === undefined || value === null || (value === false && !name.startsWith("aria-"))) continue;
    if (HANDLERS.includes(name)) element[name] = value;
    else if (name === "style") element.style.cssText = value;
    else if (name === "class") classes.push(...[value].flat().filter(Boolean));
    else element.setAttribute(name === "key" ? "data-key" : name, value);
  }
  if (classes.length) element.setAttribute("class", classes.join(" "));
  // A child that is left out keeps its place, so that its siblings stay the same elements.
  element.append(...children.flat(Infinity).map((child) => (child || child === 0 ? child : "")));
  return element;
}

/** Into the page, once. A <use> of the file itself would fetch it again and again, and never be freed. */
export async function loadArt() {
  const response = await fetch("/static/art.svg");
  if (!response.ok) throw new Error(await response.text());
  const drawings = new DOMParser().parseFromString(await response.text(), "image/svg+xml").documentElement;
  document.body.append(h("div.drawings", { "aria-hidden": true }, drawings));
}

export const use = (name, attributes) => h("use", { href: `#${name}`, ...attributes });
export const art = (name, classes) => h("svg.art", { class: classes, "aria-hidden": true }, use(name));
export const sign = (name) => h("svg.sign", { "aria-hidden": true }, use(name));
export const range = (count) => Array.from({ length: count }, (_, index) => index + 1);

export const pause = (ms) => new Promise((over) => setTimeout(over, ms));

export function button(label, icon, onclick, attributes) {
  return h("button.button", { type: "button", onclick, ...attributes }, icon && sign(icon), label);
}

/** Changes `old` into `fresh` in place, which keeps the focus and running animations. */
export function morph(old, fresh) {
  if (old.nodeName !== fresh.nodeName || old.dataset?.key !== fresh.dataset?.key)
    return old.replaceWith(fresh);
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  morphAttributes(old, fresh);
  const [have, want] = [[...old.childNodes], [...fresh.childNodes]];
  want.forEach((child, place) => (have[place] ? morph(have[place], child) : old.append(child)));
  have.slice(want.length).forEach((child) => child.remove());
}

function morphAttributes(old, fresh) {
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  for (const name of HANDLERS) old[name] = fresh[name];
  if (fresh.hasAttribute("value")) old.value = fresh.value;
  if (fresh.type === "radio") old.checked = fresh.checked;
}
