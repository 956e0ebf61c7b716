// Builds elements. Text goes in as text nodes only, never as markup.

/** @param {string} id */
function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {Child[]} children */
function present(children) {
  return children.filter((child) => child !== null && child !== false);
}

/** @param {string} selector a tag and its classes: "td.number" @param {Child[]} children */
function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...present(children));
  return element;
}

/** @param {string} selector @param {() => void} action @param {Child[]} children */
function button(selector, action, ...children) {
  const element = make(selector, ...children);
  element.addEventListener("click", action);
  return element;
}

/** @param {Device} device */
function deviceButton(device) {
  return button("button.name", () => select("device", device.name), device.name);
}

/** @param {Link} link */
function linkButton(link, words = link.label) {
  return button("button.name", () => select("link", keyOf(link)), words);
}

/** Terms with no value are left out. @param {[string, Child][]} terms */
function facts(terms) {
  const given = terms.filter(([, value]) => value);
  return make("dl", ...given.flatMap(([term, value]) => [make("dt", term), make("dd", value)]));
}

/** @param {string} title @param {Child[]} children */
function section(title, ...children) {
  return make("section", make("h2", title), ...children);
}

/** @template T @typedef {{title: Child, cell: (row: T) => Child, style?: string}} Column */

/**
 * A table that shows its rows a page at a time.
 * @template T @param {(Column<T> | false)[]} offered @param {T[]} rows @param {string} style
 */
function table(offered, rows, style = "plain", onScreen = 100) {
  const columns = offered.filter((column) => column !== false);
  const styleOf = (/** @type {Column<T>} */ column) => column.style ?? "text";
  const head = make("tr", ...columns.map((column) => make(`th.${styleOf(column)}`, column.title)));
  const body = make("tbody");
  const rowOf = (/** @type {T} */ row) =>
    make("tr", ...columns.map((column) => make(`td.${styleOf(column)}`, column.cell(row))));
  const more = paged(body, rows, rowOf, { onScreen, onPaper: 5000 });
  return make("div", make("div.scroll", make(`table.${style}`, make("thead", head), body)), more);
}

/**
 * Fills `container` with the first items, and with more on demand and for printing.
 * @template T @param {Element} container @param {T[]} items @param {(item: T) => Node} render
 * @param {{onScreen: number, onPaper: number}} limits
 * @returns {HTMLElement} what says how many are left; it goes after the container
 */
function paged(container, items, render, { onScreen, onPaper }) {
  let shown = 0;
  const count = make("span");
  const showUpTo = (/** @type {number} */ end) => {
    for (; shown < Math.min(end, items.length); ++shown) container.append(render(items[shown]));
    count.textContent = `The first ${grouped(shown)} of ${grouped(items.length)} are shown.`;
    footer.hidden = shown === items.length;
  };
  const showMore = () => {
    const firstNew = shown;
    showUpTo(shown + onScreen);
    focusOn(container.children[firstNew]?.querySelector("button, [tabindex='0']"));
  };
  const footer = make("p.more", count, button("button.action", showMore, "Show more"));
  footer.addEventListener("fill", () => showUpTo(onPaper));
  showUpTo(onScreen);
  return footer;
}

/** @param {Element | null | undefined} element */
function focusOn(element) {
  if (element instanceof HTMLElement || element instanceof SVGElement) element.focus();
}
