/** Finding and making elements. Text only ever goes in as text, never as markup. */

/** @typedef {Node | string | false | null | undefined} Child What is absent is left out. */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new TypeError(`The page has no element with the id ${id}.`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function element(tag, attributes, ...children) {
  const made = setAttributes(document.createElement(tag), attributes);
  fill(made, ...children);
  return made;
}

/** @param {keyof SVGElementTagNameMap} tag @param {Attributes} attributes @param {Node[]} children */
export function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  made.append(...children);
  return setAttributes(made, attributes);
}

/** @param {Attributes} attributes @param {() => unknown} run @param {Child[]} children */
export function button(attributes, run, ...children) {
  const made = element("button", { type: "button", ...attributes }, ...children);
  made.onclick = () => run();
  return made;
}

/**
 * True sets an attribute without a value, and false or undefined removes it.
 * @template {Element} T
 * @param {T} target
 * @param {Attributes} attributes
 */
export function setAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const text = value === true ? "" : String(value);
    if (value === false || value === undefined) target.removeAttribute(name);
    else if (target.getAttribute(name) !== text) target.setAttribute(name, text);
  }
  return target;
}

/** Replaces what `target` holds. @param {Element} target @param {Child[]} children */
export function fill(target, ...children) {
  target.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * Leaves equal text alone, which a screen reader would otherwise read again.
 * @param {Element} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** Tells a screen reader what others see on the board. @param {string} text */
export function announce(text) {
  byId("announcer").textContent = text;
}
