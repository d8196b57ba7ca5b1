// Views describe elements, and `patch` makes the document match. An element that stays is
// kept, and with it its focus, its scroll and its running animation. Strings are only ever text.

/**
 * Attributes by name, and besides: `key` tells siblings apart, `classes` are those that apply,
 * `vars` are custom properties, and `on…` are listeners.
 * @typedef {Record<string, any>} Props
 */
/** @typedef {{tag: string, key: string, props: Props, children: (VNode | string)[]}} VNode */
/** @typedef {VNode | string | false | null | undefined} Child */

/** @type {WeakMap<Node, VNode>} */
const drawn = new WeakMap();

/**
 * @param {string} selector A tag and its classes: `button.card.large`.
 * @param {Props} props
 * @param {...(Child | Child[])} children
 * @returns {VNode}
 */
export function h(selector, { key = "", classes = {}, ...props } = {}, ...children) {
  const [tag, ...fixed] = selector.split(".");
  const names = [...fixed, ...Object.keys(classes).filter((name) => classes[name])];
  return {
    tag,
    key: `${selector}#${key}`,
    props: { ...props, class: names.join(" ") || null },
    children: present(children.flat()),
  };
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, children) {
  const spare = [...parent.childNodes];
  const nodes = present(children).map((child) => {
    const key = typeof child === "string" ? undefined : child.key;
    const index = spare.findIndex((node) => drawn.get(node)?.key === key);
    const old = index < 0 ? null : spare.splice(index, 1)[0];
    if (typeof child !== "string") return draw(child, /** @type {HTMLElement | null} */ (old));
    if (old && old.nodeValue !== child) old.nodeValue = child;
    return old ?? document.createTextNode(child);
  });
  // Removed first, so that those that stay need not move: moving an element takes its focus.
  for (const node of spare) node.remove();
  nodes.forEach((node, index) => {
    const there = parent.childNodes[index] ?? null;
    if (there !== node) parent.insertBefore(node, there);
  });
}

/**
 * @param {VNode} vnode
 * @param {HTMLElement | null} old The element to bring up to date, if there is one.
 */
export function draw(vnode, old = null) {
  const element = old ?? document.createElement(vnode.tag);
  const before = drawn.get(element)?.props ?? {};
  for (const name of Object.keys({ ...before, ...vnode.props })) {
    if (before[name] !== vnode.props[name]) set(element, name, vnode.props[name]);
  }
  drawn.set(element, vnode);
  patch(element, vnode.children);
  return element;
}

/**
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function find(selector) {
  return document.querySelector(selector);
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {any} value
 */
function set(element, name, value) {
  if (name === "vars") {
    // Not as an attribute, which the page's policy forbids.
    for (const key in value) element.style.setProperty(`--${key}`, value[key]);
  } else if (name.startsWith("on") || name === "value") {
    Object.assign(element, { [name]: value ?? null });
  } else if (value === false || value == null) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true ? "" : value);
  }
}

/** @param {Child[]} children */
function present(children) {
  return /** @type {(VNode | string)[]} */ (children.filter(Boolean));
}
