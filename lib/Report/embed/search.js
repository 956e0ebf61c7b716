// Finds what has every word of the query, in any letter case.

/** @template T @param {T[]} items @param {(item: T) => string} wordsOf in lower case */
function matching(items, wordsOf) {
  const terms = (address.get("q") ?? "").toLowerCase().split(/\s+/).filter(Boolean);
  if (terms.length === 0) return items;
  return items.filter((item) => {
    const words = wordsOf(item);
    return terms.every((term) => words.includes(term));
  });
}

/** @param {Device} device @returns {string} */
function wordsOfDevice(device) {
  const own = [device.name, device.hostname, device.role, partName(device.part), placeOf(device)];
  return [...own, ...device.contents.map(wordsOfDevice)].join(" ").toLowerCase();
}

/** @param {Link} link */
function wordsOfLink(link) {
  const wordsOfEnd = (/** @type {Side} */ side) => {
    const { device, port, vendorPort, card, module } = endOf(link, side);
    const parts = `${partName(device.part)} ${partName(card)} ${partName(module)}`;
    return `${device.name}:${port} ${device.hostname} ${vendorPort} ${placeOf(device)} ${parts}`;
  };
  const wordsOfSegment = (/** @type {SegmentRow} */ { id, part, to }) =>
    `${id} ${partName(part)} ${fabric.deviceById[to]?.name ?? ""}`;
  link.words ??= [link.label, link.speed, wordsOfEnd("a"), wordsOfEnd("b"), ...link.segments.map(wordsOfSegment)]
    .join(" ")
    .toLowerCase();
  return link.words;
}

/** Opens what the query names: a device, a label or a port; else the only link that matches. */
function openQuery() {
  const typed = (address.get("q") ?? "").trim();
  if (!typed) return;
  for (const fold of [(/** @type {string} */ text) => text, (/** @type {string} */ text) => text.toLowerCase()]) {
    const query = fold(typed);
    const isNamed = (/** @type {string} */ name) => fold(name) === query;
    const device = fabric.devices.find(({ name, hostname }) => isNamed(name) || isNamed(hostname));
    if (device) return select("device", device.name);
    const isAt = (/** @type {ReturnType<typeof endOf>} */ { device: { name }, port }) =>
      isNamed(`${name}:${port}`) || isNamed(`${name} ${port}`);
    const links = fabric.links.filter((link) => isNamed(link.label) || isAt(endOf(link, "a")) || isAt(endOf(link, "b")));
    if (links.length === 1) return select("link", keyOf(links[0]));
  }
  const found = matching(fabric.links.filter(hasLink), wordsOfLink);
  if (found.length === 1) select("link", keyOf(found[0]));
}
