// Finds what has every word of the query, in any letter case.

/** @template T @param {T[]} items @param {(item: T) => string} wordsOf in lower case */
function matching(items, wordsOf) {
  const terms = (address.get("q") ?? "").toLowerCase().split(/\s+/).filter(Boolean);
  if (terms.length === 0) return items;
  const texts = items.map(wordsOf);
  // `T1` means the device T1 if there is one, and not the adapter ST1.
  const tests = terms.map((term) => {
    const whole = new RegExp(`(^|[ :])${term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}($|[ :])`);
    const isWhole = texts.some((text) => whole.test(text));
    return (/** @type {string} */ text) => (isWhole ? whole.test(text) : text.includes(term));
  });
  return items.filter((_, index) => tests.every((test) => test(texts[index])));
}

/** Why a list is empty, and the way out. */
function nothingMatches() {
  const query = address.get("q");
  if (!query) return make("p.quiet", "There is nothing to list under this filter.");
  const clear = button("button.action", () => go({ q: "" }), "Clear the search");
  return make("p.tools", `Nothing here matches “${query}”.`, clear);
}

/** @param {Device} device @returns {string} */
function wordsOfDevice(device) {
  const own = [device.name, device.hostname, device.role, wordsOfPart(device.part), placeOf(device)];
  own.push(...device.bays.map(({ card }) => wordsOfPart(card)), device.isExternal ? "external" : "");
  return [...own, ...device.contents.map(wordsOfDevice)].join(" ").toLowerCase();
}

/** @param {Link} link */
function wordsOfLink(link) {
  const wordsOfEnd = (/** @type {Side} */ side) => {
    const { device, port, vendorPort, card, module, fittings } = endOf(link, side);
    const parts = [device.part, card, module, ...fittings.map(({ part }) => part)].map(wordsOfPart).join(" ");
    return `${device.name}:${port} ${device.hostname} ${vendorPort} ${placeOf(device)} ${parts}${device.isExternal ? " external" : ""}`;
  };
  const wordsOfSegment = (/** @type {SegmentRow} */ { id, part, to }) =>
    `${id} ${wordsOfPart(part)} ${fabric.deviceById[to]?.name ?? ""}`;
  link.words ??= [link.label, link.speed, wordsOfEnd("a"), wordsOfEnd("b"), ...link.segments.map(wordsOfSegment)]
    .concat(link.waived?.map(({ code, reason }) => `waived ${code} ${reason}`) ?? [])
    .concat(link.standing === undefined ? [] : [standings[link.standing].words])
    .join(" ")
    .toLowerCase();
  return link.words;
}

/** Whether a query is one end's device with the other end's port. @param {string} typed @param {Link} link */
function isAtOtherEnd(typed, link) {
  const [name, port] = typed.toLowerCase().split(/\s+/);
  const ends = [endOf(link, "a"), endOf(link, "b")];
  const hasPort = ends.map((end) => [end.port, end.vendorPort].some((own) => own.toLowerCase().includes(port)));
  return ends.some(({ device }, at) => device.name.toLowerCase() === name && !hasPort[at] && hasPort[1 - at]);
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
    const port = links.length === 0 && findPort((device, name) => isNamed(`${device}:${name}`) || isNamed(`${device} ${name}`));
    if (port) return select("port", `${port.device.name}:${port.name}`);
  }
  const found = matching(fabric.links.filter(hasLink), wordsOfLink);
  if (found.length === 1 && !isAtOtherEnd(typed, found[0])) select("link", keyOf(found[0]));
}
