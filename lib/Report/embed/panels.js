// The front panel of a switch, with its ports coloured by use or, after `verify`, by state.

/** Each use has a mark, so that colour is never the only sign. */
const portUses = {
  down: { mark: "↓", words: "link from below" },
  up: { mark: "↑", words: "link upward" },
  peer: { mark: "↔", words: "link to its own role" },
  management: { mark: "M", words: "management" },
  other: { mark: "•", words: "in use, outside the filter" },
  reserved: { mark: "R", words: "reserved" },
  disabled: { mark: "×", words: "disabled by a split" },
  capped: { mark: "–", words: "past the limit on logical ports" },
  free: { mark: "", words: "free" },
};

/** @typedef {keyof typeof portUses} PortUse */
/** @typedef {{link: Link, side: Side}} Plug */

/** The ends of links at a device. @param {Device} device @returns {Plug[]} */
function plugsOf(device) {
  /** @type {Side[]} */
  const sides = ["a", "b"];
  return device.links.flatMap((link) =>
    sides.filter((side) => link[`${side}Device`] === device.id).map((side) => ({ link, side })),
  );
}

/** @param {Plug} plug */
function farEndOf({ link, side }) {
  return endOf(link, side === "a" ? "b" : "a");
}

/** @param {Plug} plug @param {CageRow} [cage] */
function usedPort(plug, cage) {
  const { link, side } = plug;
  const [near, far] = [endOf(link, side), farEndOf(plug)];
  /** @type {PortUse} */
  let use = side === "a" ? "up" : "down";
  if (far.device.role === near.device.role) use = "peer";
  if (cage?.isManagement) use = "management";
  if (!hasLink(link)) use = "other";
  const state = link.standing !== undefined && use !== "other" ? standings[link.standing] : null;
  const port = button(`button.port.${state?.style ?? use}`, () => select("link", keyOf(link)), (state ?? portUses[use]).mark);
  port.title = `${near.port} to ${far.device.name} ${far.port}${state ? `: ${state.words}` : ""}`;
  port.setAttribute("aria-label", port.title);
  port.setAttribute("data-subject", `link=${keyOf(link)}`);
  return port;
}

/** Each with its first lane, and a bit for each of its lanes. @param {CageRow} cage */
function portsOf(cage) {
  let next = 0;
  return cage.ports.split("\n").map((name) => {
    const lane = next;
    next += cage.lanes / (2 * lane < cage.lanes ? cage.ways : cage.upperWays);
    return { name, lane, mask: (1 << next) - (1 << lane) };
  });
}

/** Of a port with no link in this report. @param {CageRow} cage @param {number} mask @returns {PortUse} */
function useOf(cage, mask) {
  if (cage.otherLanes & mask) return "other";
  if (cage.isDisabled) return "disabled";
  if (cage.reservedLanes & mask) return "reserved";
  return cage.freeLanes & mask ? "free" : "capped";
}

/** The first port of a switch that has no link here and meets a test. @param {(device: string, port: string) => boolean} test */
function findPort(test) {
  for (const device of fabric.switches)
    for (const cage of device.cages)
      for (const { name, mask } of portsOf(cage))
        if (test(device.name, name) && plugsOf(device).every(({ link, side }) => link[`${side}Port`] !== name))
          return { device, name, use: useOf(cage, mask) };
  return null;
}

/** @param {Device} device @param {CageRow} cage @param {{name: string, mask: number}} own */
function unusedPort(device, cage, { name, mask }) {
  const use = useOf(cage, mask);
  const port = button(`button.port.${use}`, () => select("port", `${device.name}:${name}`), portUses[use].mark);
  port.title = `${name}: ${portUses[use].words}`;
  port.setAttribute("aria-label", port.title);
  port.setAttribute("data-subject", `port=${device.name}:${name}`);
  return port;
}

/** @param {string} name @param {HTMLElement[]} ports */
function cageOf(name, ports) {
  return make("div.cage", make("span.legend", name), make("div.ports", ...ports));
}

/** @template T @param {T[]} items @param {number} size */
function chunks(items, size) {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}

/** @param {HTMLElement[]} cages */
function pairsOf(cages) {
  return chunks(cages, 2).map((pair) => make("div.pair", ...pair));
}

/** @param {HTMLElement[]} cages */
function banksOf(cages) {
  return chunks(cages, 8).map((bank) => make("div.bank.data", ...pairsOf(bank)));
}

/** @param {BayRow} bay @param {HTMLElement[]} cages */
function bayOf({ name, card, phase }, cages) {
  const about = [name, partName(card) || "empty", phaseName(phase) && `phase ${phaseName(phase)}`];
  return make("div.bay", make("p.legend", about.filter(Boolean).join(" · ")), ...banksOf(cages));
}

/** Cages in columns of two and banks of eight, bay by bay, and management cages last. @param {Device} device */
function faceplate(device) {
  const plugs = plugsOf(device);
  const byLane = new Map(plugs.map((plug) => [`${plug.link[`${plug.side}Cage`]}/${plug.link[`${plug.side}Lane`]}`, plug]));
  /** @type {[HTMLElement[], HTMLElement[]]} */
  const [data, management] = [[], []];
  /** @type {Map<string, HTMLElement[]>} */
  const inBay = new Map(device.bays.map(({ name }) => [name, []]));
  for (const cage of device.cages) {
    const ports = portsOf(cage).map((port) => {
      const plug = byLane.get(`${cage.index}/${port.lane}`);
      return plug ? usedPort(plug, cage) : unusedPort(device, cage, port);
    });
    const legend = cage.bay ? cage.name.slice(cage.bay.length + 1) : cage.name;
    (inBay.get(cage.bay) ?? (cage.isManagement ? management : data)).push(cageOf(legend, ports));
  }
  for (const plug of plugs)
    if (plug.link[`${plug.side}Cage`] < 0) data.push(cageOf(plug.link[`${plug.side}Port`], [usedPort(plug)]));

  const plate = make("div.faceplate", ...device.bays.map((bay) => bayOf(bay, inBay.get(bay.name) ?? [])), ...banksOf(data));
  if (management.length > 0) plate.append(make("div.bank", ...pairsOf(management)));
  rove(plate, [...plate.querySelectorAll("button")]);
  return plate;
}

/** @param {Device} device */
function frontPanel(device) {
  const plate = faceplate(device);
  const usage =
    device.part < 0
      ? `no part: its ${counted(plugsOf(device).length, "used port")}`
      : `${counted(plate.querySelectorAll(".data .free").length, "data port")} free`;
  const about = [device.role, device.isExternal ? "external" : "", partName(device.part), placeOf(device), usage].filter(Boolean).join(" · ");
  return make("article.panel", make("h3", deviceButton(device), make("small", about)), plate);
}

function portKey() {
  const uses = Object.entries(portUses).map(([style, use]) => ({ style, ...use }));
  const idle = uses.slice(uses.findIndex(({ style }) => style === "other"));
  const shown = isVerified() ? [...standings, ...idle] : uses;
  const entries = shown.map(({ style, mark, words }) => make("li", make(`span.port.${style}`, mark), words));
  return make("ul.key", ...entries);
}
