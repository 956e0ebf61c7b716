// Makes a picture one stop of the Tab key, within which the arrow keys move.

/** @type {Record<string, [number, number]>} */
const directions = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Element} from @param {Element[]} items @param {[number, number]} direction */
function nearestTowards(from, items, [right, down]) {
  const middleOf = (/** @type {Element} */ element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const [startX, startY] = middleOf(from);
  let nearest = null;
  let least = Infinity;
  for (const item of items) {
    const [x, y] = middleOf(item);
    const ahead = (x - startX) * right + (y - startY) * down;
    const aside = Math.abs((x - startX) * down + (y - startY) * right);
    if (ahead > 2 && ahead + 4 * aside < least) [nearest, least] = [item, ahead + 4 * aside];
  }
  return nearest;
}

/** @param {HTMLElement} container @param {Element[]} items */
function rove(container, items) {
  items.forEach((item, index) => item.setAttribute("tabindex", index === 0 ? "0" : "-1"));
  container.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof Element) || !items.includes(target)) return;
    container.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
    target.setAttribute("tabindex", "0");
  });
  container.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (!(target instanceof Element) || !items.includes(target) || event.altKey) return;
    if (key in directions) focusOn(nearestTowards(target, items, directions[key]));
    else if (key === "Enter" || key === " ") target.dispatchEvent(new MouseEvent("click"));
    else return;
    event.preventDefault();
  });
}
