// What every view of the page shares. A view is a `.view` section with its own scripts and styles,
// and a link `#to-ID` in the masthead.
/* exported byId, make, announce, onAddress */
"use strict";

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Makes an element. A string among its children stays text, whatever it holds.
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * Has a screen reader say this.
 * @param {string} words
 */
function announce(words) {
  byId("announcer").textContent = words;
}

/**
 * Shows a view whenever the address is for it, and then calls `open` with the part after the `#`.
 * An address is for the view that has it as its id. All other addresses are for the first view.
 * @param {HTMLElement} view
 * @param {(address: string) => void} open
 */
function onAddress(view, open) {
  const follow = () => {
    const address = location.hash.slice(1).toLowerCase();
    const views = [...document.querySelectorAll(".view")];
    view.hidden = view !== (views.find((other) => other.id === address) ?? views[0]);
    byId(`to-${view.id}`).ariaCurrent = String(!view.hidden);
    if (!view.hidden) open(address);
  };
  addEventListener("hashchange", follow);
  follow();
}
