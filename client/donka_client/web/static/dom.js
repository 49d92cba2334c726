// Builds elements, and brings those on the page into line with newly built ones.
// Text only ever becomes a text node, so nothing that a player writes can be taken for markup.

const SVG = "http://www.w3.org/2000/svg";

export const html = (tag, ...rest) => build(document.createElement(tag), ...rest);
export const svg = (tag, ...rest) => build(document.createElementNS(SVG, tag), ...rest);

/** `class` may be a list with falsy gaps, and `style` is a map of properties. */
function build(element, attributes = {}, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "style") {
      for (const property of Object.entries(value)) element.style.setProperty(...property);
    } else if (name === "class") {
      element.setAttribute(name, [value].flat().filter(Boolean).join(" "));
    } else if (value !== false && value != null) {
      element.setAttribute(name, value === true ? "" : value);
    }
  }
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export function icon(name) {
  const use = document.getElementById(`icon-${name}`) && svg("use", { href: `#icon-${name}` });
  return use && svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, use);
}

/** Elements that stay keep their focus, scrolling, typed text and running animations. */
export function patchChildren(parent, wanted) {
  const spare = [...parent.childNodes];
  const pairs = wanted.map((node) => {
    const index = spare.findIndex((old) => identity(old) === identity(node));
    return [index < 0 ? null : spare.splice(index, 1)[0], node];
  });
  for (const old of spare) old.remove();
  pairs.forEach(([old, node], index) => {
    const there = parent.childNodes[index] ?? null;
    if (there !== (old ?? node)) parent.insertBefore(old ?? node, there);
    if (old && !old.isEqualNode(node)) patch(old, node);
  });
}

/** An element's `data-key` if it has one, or else its first class, says which one it is. */
const identity = (node) => `${node.nodeName} ${node.dataset?.key ?? node.classList?.[0]}`;

function patch(old, node) {
  if (node.nodeType === Node.TEXT_NODE) {
    old.data = node.data;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!node.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The content security policy forbids setting a style as an attribute.
    if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  patchChildren(old, [...node.childNodes]);
}
