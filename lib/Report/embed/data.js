// Unpacks the embedded tables and joins them. The page runs all of its scripts as one, in the
// order of their names, so none does any work until main.js starts.
"use strict";

/** @type {ReturnType<typeof loadFabric>} */
let fabric;

/** @param {Packed} packed @returns {Tables} */
function unpack({ texts, tables }) {
  const entries = Object.entries(tables).map(([name, { columns, cells }]) => {
    const blank = Object.fromEntries(columns.map((column) => [column, /** @type {unknown} */ (0)]));
    const rows = [];
    for (let at = 0; at < cells.length; ) {
      const row = { ...blank };
      for (const column of columns) {
        const cell = cells[at++];
        row[column] = cell % 2 === 0 ? cell / 2 : texts[(cell - 1) / 2];
      }
      rows.push(row);
    }
    return [name, rows];
  });
  return Object.fromEntries(entries);
}

function loadFabric() {
  const tables = unpack(JSON.parse(byId("data").textContent ?? ""));
  /** @type {CageRow[][]} */
  const layouts = [];
  for (const cage of tables.cages) (layouts[cage.layout] ??= []).push(cage);
  /** @type {Device[]} */
  const devices = tables.devices.map((row) =>
    Object.assign(row, { links: [], cages: layouts[row.layout] ?? [], bays: [], contents: [] }),
  );
  /** @type {Device[]} */
  const deviceById = [];
  for (const device of devices) deviceById[device.id] = device;
  for (const device of devices) deviceById[device.rack]?.contents.push(device);
  for (const bay of tables.bays) deviceById[bay.device].bays.push(bay);
  const unitOf = (/** @type {Device} */ device) => parseInt(device.units.slice(1), 10);
  for (const device of devices) device.contents.sort((one, other) => unitOf(other) - unitOf(one));

  let segment = 0;
  let span = 0;
  /** @type {Link[]} */
  const links = tables.links.map((row) =>
    Object.assign(row, {
      segments: tables.segments.slice(segment, (segment += row.segmentCount)),
      spans: tables.spans.slice(span, (span += row.spanCount)),
    }),
  );
  for (const row of tables.fittings) (links[row.link].fittings ??= []).push(row);
  for (const row of tables.waived) (links[row.link].waived ??= []).push(row);
  /** @type {Job[]} */
  const jobs = tables.jobs.map((row) => ({ ...row, links: [] }));
  for (const [at, { standing }] of tables.standings.entries()) links[at].standing = standing;
  for (const { job, link } of tables.jobLinks) {
    jobs[job].links.push(links[link]);
    (links[link].jobs ??= []).push(jobs[job]);
  }
  for (const link of links)
    for (const id of [link.aDevice, link.bDevice, ...link.segments.flatMap(({ from, to }) => [from, to])]) {
      const own = deviceById[id]?.links;
      if (own && own.at(-1) !== link) own.push(link);
    }

  const { compare } = new Intl.Collator("en", { numeric: true });
  const sorted = (/** @type {Device["kind"]} */ kind) =>
    devices.filter((device) => device.kind === kind).sort((one, other) => compare(one.name, other.name));
  return {
    ...tables,
    devices,
    links,
    jobs,
    deviceById,
    racks: sorted("rack"),
    switches: sorted("switch"),
    partById: new Map(tables.parts.map((part) => [part.id, part])),
    isDetailed: !byId("omission").textContent,
  };
}

/** @param {number} id */
function partName(id) {
  return fabric.partById.get(id)?.name ?? "";
}

/** @param {number} id */
function networkName(id) {
  return fabric.networks.find((network) => network.id === id)?.name ?? "";
}

/** @param {number} index */
function phaseName(index) {
  return fabric.phases[index]?.name ?? "";
}

/** "C1-01 U2-U9", "A/C1-01 U2-U9", or empty. @param {Device} device */
function placeOf(device) {
  return device.rack < 0 ? "" : `${hallPrefix(device)}${fabric.deviceById[device.rack].name} ${device.units}`;
}

/** @param {Device} device */
function hallPrefix({ hall }) {
  return hall && `${hall}/`;
}

/** @param {Link} link @param {Side} side */
function endOf(link, side) {
  return {
    device: fabric.deviceById[link[`${side}Device`]],
    port: link[`${side}Port`],
    vendorPort: link[`${side}VendorPort`],
    card: link[`${side}Card`],
    module: link[`${side}Module`],
    fittings: link.fittings?.filter((row) => row.side === side) ?? [],
  };
}

/** What is in the cage at an end: "QSA + SFP28-25G-SR", or empty. @param {ReturnType<typeof endOf>} end */
function moduleNameOf({ fittings, module }) {
  const converters = fittings.filter(({ kind }) => kind === "Converter").map(({ part }) => part);
  return [...converters, module].map(partName).filter(Boolean).join(" + ");
}

/** Its name and order number. @param {number} id */
function wordsOfPart(id) {
  return `${partName(id)} ${fabric.partById.get(id)?.orderNumber ?? ""}`;
}

/** A link's name in an address. Unlike its place in the list, it outlasts a change of design.
 * @param {Link} link */
function keyOf(link) {
  return `${fabric.deviceById[link.aDevice].name}:${link.aPort}`;
}

/** @param {number | string} count */
function grouped(count) {
  return count.toLocaleString("en");
}

/** @param {number} count @param {string} noun */
function counted(count, noun, plural = `${noun}s`) {
  return `${grouped(count)} ${count === 1 ? noun : plural}`;
}

/** Empty for zero, which stands for "not known". @param {number} millimetres */
function metres(millimetres) {
  return millimetres ? `${millimetres / 1000}\u00a0m` : "";
}
