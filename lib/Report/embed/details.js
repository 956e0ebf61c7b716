// The details of a link, a device, a group or a bundle.

/** @param {string} kind @param {string} name */
function heading(kind, name) {
  return make("hgroup", make("p.kicker", kind), make("h2", name));
}

/** @param {number} id */
function partFact(id) {
  const part = fabric.partById.get(id);
  if (!part) return null;
  return make("span", part.name, !!part.orderNumber && make("small", `order ${part.orderNumber}`), make("small", part.description));
}

/** @param {{isExternal: number}} subject @returns {[string, Child]} */
function externalFact({ isExternal }) {
  return ["External", isExternal > 0 && "Someone else's: nothing in it is bought"];
}

/** @param {Device} device */
function placeFact(device) {
  const face = device.portFace && `, ports at the ${device.portFace}`;
  return device.rack >= 0 && make("span", hallPrefix(device), deviceButton(fabric.deviceById[device.rack]), ` ${device.units}${face}`);
}

/** @param {Link} link @param {Side} side */
function endStep(link, side) {
  const { device, port, vendorPort, card, module, fittings } = endOf(link, side);
  return make(
    "li.end",
    make("h3", deviceButton(device), ` ${port}`),
    facts([
      externalFact(device),
      ["Vendor port", vendorPort],
      ["Host name", device.hostname],
      ["Rack", placeFact(device)],
      ["Card", partFact(card)],
      ...fittings.map(({ kind, part }) => /** @type {[string, Child]} */ ([kind, partFact(part)])),
      ["Module", partFact(module)],
    ]),
  );
}

/** @param {SegmentRow} segment @param {boolean} hasChannels */
function cableStep(segment, hasChannels) {
  const part = fabric.partById.get(segment.part);
  const socket = (/** @type {number} */ id, /** @type {string} */ port) =>
    id >= 0 && make("span", deviceButton(fabric.deviceById[id]), ` ${port}`);
  return make(
    "li.cable",
    facts([
      ["Cable", partFact(segment.part)],
      ["Length", metres(part?.length ?? 0)],
      ["Cable id", segment.id],
      ["Shuffle", segment.plugs && `plug ${segment.plugs}`],
      ["Leg", !segment.plugs && !!part && part.legs > 1 && `${segment.leg + 1} of ${part.legs}`],
      ["Connector", hasChannels && `${segment.channel + 1}`],
      ["Between", socket(segment.from, segment.fromPort)],
      ["and", socket(segment.to, segment.toPort)],
    ]),
  );
}

/** The cassette, shuffle box or coupler between two cables. @param {SegmentRow} before @param {SegmentRow} [after] */
function boxStep(before, after) {
  const box = fabric.deviceById[before.to];
  if (!box || after?.channel !== before.channel || fabric.partById.get(box.part)?.form !== "box") return null;
  return make("li.end.box", make("h3", deviceButton(box), ` ${before.toPort} to ${after.fromPort}`), facts([["Part", partFact(box.part)]]));
}

/** @param {SpanRow} span */
function spanTerms(span) {
  const [from, to] = [span.from, span.to].map((id) => fabric.deviceById[id].name);
  const overTrays = span.source === "trays";
  const along = { trays: "Along trays", sides: "Through the sides" }[span.source] ?? "Front to rear";
  const origin = { measured: ", measured", enclosing: ", from a length statement" }[span.source] ?? "";
  return make(
    "div.terms",
    make("h4", `${from} to ${to}`),
    facts([
      [overTrays ? "To the tray" : "Up or down", metres(span.rise)],
      [along, metres(span.along - span.inPathways)],
      ["In pathways", metres(span.inPathways)],
      ["From the tray", metres(span.drop)],
      [overTrays ? "Slack" : "Dressing", metres(span.slack)],
      ["Route", metres(span.length) + origin],
    ]),
  );
}

/** @param {Link} link @returns {Child[]} */
function linkDetails(link) {
  const hasChannels = link.segments.some(({ channel }) => channel > 0);
  const cables = link.segments.flatMap((segment, at, all) => [cableStep(segment, hasChannels), boxStep(segment, all[at + 1])]);
  if (cables.length === 0) cables.push(make("li.cable", make("p.quiet", "The spec names no cable.")));
  return [
    heading("Link", link.label),
    facts([
      ...siteFacts(link),
      ["Network", [networkName(link.network), link.speed].filter(Boolean).join(", ")],
      ["Phase", phaseName(link.phase)],
      ["Source", link.source],
      ...(link.waived ?? []).map(({ code, reason }) => /** @type {[string, Child]} */ (["Waived", make("span", code, make("small", reason))])),
    ]),
    make("ol.path", endStep(link, "a"), ...cables, endStep(link, "b")),
    link.spans.length > 0 && section(`Route: ${metres(link.route)}`, ...routePictures(link), ...link.spans.map(spanTerms)),
  ];
}

/** @param {Device} device @param {string} port */
function portCell(device, port) {
  return make("span", deviceButton(device), ` ${port}`);
}

/** @param {Link[]} links */
function linkList(links) {
  const cell = (/** @type {Link} */ link, /** @type {Side} */ side) =>
    portCell(endOf(link, side).device, endOf(link, side).port);
  return table(
    [
      { title: "Label", cell: (link) => linkButton(link) },
      { title: "From", cell: (link) => cell(link, "a") },
      { title: "To", cell: (link) => cell(link, "b") },
    ],
    links,
  );
}

/** @param {Device} device */
function portList(device) {
  const plugs = plugsOf(device).filter(({ link }) => hasLink(link));
  const { compare } = new Intl.Collator("en", { numeric: true });
  const portOf = (/** @type {Plug} */ { link, side }) => link[`${side}Port`];
  plugs.sort((one, other) => compare(portOf(one), portOf(other)));
  /** @type {Column<Plug>[]} */
  const columns = [
    { title: "Port", cell: (plug) => linkButton(plug.link, portOf(plug)) },
    { title: "Far end", cell: (plug) => portCell(farEndOf(plug).device, farEndOf(plug).port) },
    { title: "Label", cell: ({ link }) => linkButton(link) },
  ];
  return section(counted(plugs.length, "link"), plugs.length > 0 && table(columns, plugs));
}

/** Each way of a link through a panel: the cable in front, the one behind, and the one after that.
 * @param {Device} panel @param {Link} link */
function passagesOf(panel, link) {
  const reversed = link.segments.map((row) => ({ ...row, from: row.to, fromPort: row.toPort, to: row.from, toPort: row.fromPort }));
  return [link.segments, reversed.reverse()].flatMap((path) =>
    path.flatMap((front, at) =>
      front.to === panel.id && !front.toPort.startsWith("R")
        ? [{ link, position: Number(front.toPort), behind: path[at + 1], beyond: path[at + 2] }]
        : [],
    ),
  );
}

/** The positions of a panel that links pass, each with its trunk or its rear position. @param {Device} panel */
function positionList(panel) {
  const rows = panel.links.filter(hasLink).flatMap((link) => passagesOf(panel, link));
  rows.sort((one, other) => one.position - other.position);
  /** @typedef {(typeof rows)[number]} Passage */
  const hasTrunk = (/** @type {Passage} */ { behind }) => fabric.partById.get(behind.part)?.form === "trunk";
  const trunk = (/** @type {SegmentRow} */ { id, leg, part }) =>
    make("span", id, " ", make("small", `leg ${leg + 1} of ${fabric.partById.get(part)?.legs}`));
  const far = (/** @type {Passage} */ { beyond }) => portCell(fabric.deviceById[beyond.from], beyond.fromPort);
  /** @type {(Column<Passage> | false)[]} */
  const columns = [
    { title: "At", cell: ({ position }) => `${position}`, style: "number" },
    { title: "Link", cell: ({ link }) => linkButton(link) },
    fabric.partById.get(panel.part)?.form === "box" && { title: "Rear", cell: ({ behind }) => behind.fromPort },
    rows.some(hasTrunk) && { title: "Trunk", cell: (row) => hasTrunk(row) && trunk(row.behind) },
    rows.some(hasTrunk) && { title: "Far panel", cell: (row) => hasTrunk(row) && far(row) },
  ];
  const traced = new Set(rows.map(({ link }) => link));
  const others = panel.links.filter((link) => hasLink(link) && !traced.has(link));
  return section("Links through it", rows.length > 0 && table(columns, rows), others.length > 0 && linkList(others));
}

/** @param {NonNullable<ReturnType<typeof findPort>>} port @returns {Child[]} */
function portDetails({ device, name, use }) {
  const about = facts([
    ["State", portUses[use].words],
    ["Switch", deviceButton(device)],
    ["Rack", placeFact(device)],
  ]);
  return [heading("Port", `${device.name} ${name}`), about, faceplate(device)];
}

/** @param {Device} device @returns {Child[]} */
function deviceDetails(device) {
  const about = facts([
    externalFact(device),
    ["Part", partFact(device.part)],
    ["Host name", device.hostname],
    ["Rack", placeFact(device)],
    ["Hall", device.kind === "rack" && device.hall],
    ["Phase", phaseName(device.phase)],
  ]);
  const top = [heading(device.role, device.name), about];
  if (device.kind === "rack") return [...top, rackPicture(device, filteredRacks().get(device.id))];
  if (device.kind === "panel") return [...top, positionList(device)];
  return [...top, device.kind === "switch" && faceplate(device), portList(device)];
}

/** @param {GroupRow} group */
function namesOf({ count, first, last }) {
  return count === 1 ? first : `${first}${count === 2 ? ", " : " … "}${last}`;
}

/** @param {number} network @param {number} index */
function membersOf(network, index) {
  return fabric.members.filter((row) => row.network === network && row.group === index).map(({ device }) => device);
}

/** @param {number} network */
function groupsOf(network) {
  return fabric.groups.filter((group) => group.network === network);
}

/** @param {GroupRow} group @returns {Child[]} */
function groupDetails(group) {
  const { network, index } = group;
  const groups = groupsOf(network);
  const bundles = fabric.bundles.filter((row) => row.network === network && [row.from, row.to].includes(index));
  const open = (/** @type {BundleRow} */ bundle) => () => select("bundle", `${network}.${bundle.index}`);
  /** @type {Column<BundleRow>[]} */
  const columns = [
    { title: "With", cell: (row) => button("button.name", open(row), namesOf(groups[row.from === index ? row.to : row.from])) },
    { title: "Links", cell: (row) => grouped(row.links), style: "number" },
    { title: "Speed", cell: (row) => row.speed, style: "number" },
  ];
  const names = make("div.names");
  const more = paged(names, membersOf(network, index), (id) => make("span", deviceButton(fabric.deviceById[id])), {
    onScreen: 200,
    onPaper: 5000,
  });
  return [
    heading(`${grouped(group.count)} × ${group.role}`, namesOf(group)),
    facts([
      externalFact(group),
      ["Part", partFact(group.part)],
      ["Network", networkName(network)],
      ["Tier", `${group.tier}`],
      ["Phase", phaseName(group.phase)],
    ]),
    section("Links", table(columns, bundles.filter(hasLink))),
    fabric.isDetailed && section("Devices", names, more),
  ];
}

/** @param {BundleRow} bundle @returns {Child[]} */
function bundleDetails({ network, from, to, links: count, speed }) {
  const groups = groupsOf(network);
  const [one, other] = [from, to].map((index) => new Set(membersOf(network, index)));
  const joins = (/** @type {number} */ a, /** @type {number} */ b) => one.has(a) && other.has(b);
  const links = fabric.links.filter(
    (link) => link.network === network && (joins(link.aDevice, link.bDevice) || joins(link.bDevice, link.aDevice)),
  );
  return [
    heading("Between groups", counted(count, "link")),
    facts([
      ["From", namesOf(groups[from])],
      ["To", namesOf(groups[to])],
      ["Speed", speed],
    ]),
    fabric.isDetailed && section("Links", linkList(links)),
  ];
}

/** What the address selects, and the links whose routes the floor plan shows for it.
 * @returns {{content: Child[], routes: Link[]} | null} */
function selectedDetails() {
  const subject = subjects.find((key) => address.has(key));
  if (!subject) return null;
  const name = address.get(subject) ?? "";
  const isNamed = (/** @type {GroupRow | BundleRow} */ { network, index }) => `${network}.${index}` === name;
  const device = subject === "device" && fabric.devices.find((other) => other.name === name);
  if (device) {
    const routes = [device, ...device.contents].flatMap(({ links }) => links).filter(hasLink);
    return { content: deviceDetails(device), routes };
  }
  const link = subject === "link" && fabric.links.find((other) => keyOf(other) === name);
  if (link) return { content: linkDetails(link), routes: [link] };
  const port = subject === "port" && findPort((owner, own) => `${owner}:${own}` === name);
  if (port) return { content: portDetails(port), routes: [] };
  const group = subject === "group" && fabric.groups.find(isNamed);
  if (group) return { content: groupDetails(group), routes: [] };
  const bundle = subject === "bundle" && fabric.bundles.find(isNamed);
  if (bundle) return { content: bundleDetails(bundle), routes: [] };
  return { content: [heading("Not found", name), make("p", `This report has no such ${subject}.`)], routes: [] };
}
