// The views behind the tabs.

/** @returns {Child[]} */
function overview() {
  const { index, notice } = filteredTotals();
  const totals = fabric.totals[index];
  const installed = (/** @type {string} */ category) =>
    fabric.bom.filter((row) => row.totals === index && row.category === category).reduce((sum, row) => sum + row.installed, 0);
  /** @type {[string, number][]} */
  const figures = [
    ["GPUs", totals.gpus],
    ["Hosts", totals.hosts],
    ["Switches", totals.switches],
    ["External", totals.external],
    ["Line cards", installed("linecard")],
    ["Links", totals.links],
    ["Cables", installed("cable")],
    ["Modules", installed("module")],
    ["Racks", totals.racks],
  ];
  const tiles = figures
    .filter(([name, count]) => count > 0 || name === "Links")
    .map(([name, count]) => make("div", make("dt", name), make("dd", grouped(count))));
  const waivers = fabric.waivers.filter((row) => row.totals === index);
  const networks = fabric.networks.filter(({ id }) => hasNetwork(id));
  const when = fabric.phases.length > 1 ? ` after phase ${phaseName(fabric.totals[0].lastPhase)}` : "";
  const pictures = make("div.pictures");
  const more = paged(pictures, networks, (network) => topologyPicture(network) ?? make("p"), { onScreen: 12, onPaper: 100 });
  return [
    notice,
    make("dl.tiles", ...tiles),
    waivers.length > 0 && section("Waivers", waiverTable(waivers)),
    networks.length > 0 && section("Topology", pictures, more),
    networks.length > 0 && section(`Networks${when}`, networkTable(networks)),
    networks.length === fabric.networks.length && fabric.rolePower.length > 0 && section(`Power by role${when}`, rolePowerTable()),
  ];
}

function rolePowerTable() {
  return table(
    [
      { title: "Role", cell: (row) => row.role },
      { title: "Power", cell: (row) => row.power, style: "number" },
    ],
    fabric.rolePower,
  );
}

/** @param {WaiverRow[]} waivers */
function waiverTable(waivers) {
  const check = (/** @type {WaiverRow} */ { code }) =>
    fabric.isDetailed ? button("button.name", () => go({ view: "schedule", q: `waived ${code}` }), code) : code;
  return table(
    [
      { title: "Check", cell: check },
      { title: "Links", cell: (row) => grouped(row.links), style: "number" },
      { title: "First", cell: (row) => row.firstLabel },
      { title: "Reason", cell: (row) => row.reason, style: "prose" },
    ],
    waivers,
    "waivers",
  );
}

/** @param {NetworkRow[]} networks */
function networkTable(networks) {
  const linksOf = (/** @type {NetworkRow} */ { id }) =>
    fabric.bundles.reduce((sum, bundle) => sum + (bundle.network === id ? bundle.links : 0), 0);
  const isPartial = fabric.totals[0].firstPhase > 0;
  return table(
    [
      { title: "Network", cell: (row) => row.name },
      { title: "Protocol", cell: (row) => row.protocol },
      { title: "Speed", cell: (row) => row.speed, style: "number" },
      { title: "Planes", cell: (row) => grouped(row.planes), style: "number" },
      { title: isPartial ? "Links added" : "Links", cell: (row) => grouped(linksOf(row)), style: "number" },
      { title: "Worst oversubscription", cell: (row) => row.oversubscription, style: "number" },
      { title: "Longest route", cell: (row) => row.longestRoute, style: "number" },
      { title: "Top-tier bandwidth", cell: (row) => row.topBandwidth, style: "number" },
      { title: "Power", cell: (row) => row.power, style: "number" },
    ],
    networks,
  );
}

/** @returns {Child[]} */
function switchesView() {
  const switches = matching(fabric.switches.filter((device) => device.isSelected && hasDevice(device)), wordsOfDevice);
  const list = make("div");
  const more = paged(list, switches, frontPanel, { onScreen: 24, onPaper: 300 });
  return [section(counted(switches.length, "switch", "switches"), switches.length > 0 ? portKey() : nothingMatches(), list, more)];
}

/** @returns {Child[]} */
function partsView() {
  const { index, notice } = filteredTotals();
  const notes = fabric.bomNotes.filter(({ totals }) => totals === index);
  const sentence = (/** @type {string} */ text) => `${text[0].toUpperCase()}${text.slice(1)}.`;
  const rows = matching(
    fabric.bom.filter(({ totals }) => totals === index),
    (row) => `${row.category} ${row.part} ${row.orderNumber} ${row.lifecycle} ${row.description}`.toLowerCase(),
  );
  const part = (/** @type {BomRow} */ { part: name, orderNumber, lifecycle }) =>
    make("span", name, !!orderNumber && make("small", `order ${orderNumber}`), !!lifecycle && make("small", lifecycle));
  /** @type {Column<BomRow>[]} */
  const columns = [
    { title: "Category", cell: (row) => row.category, style: "category" },
    { title: "Part", cell: part, style: "part" },
    { title: "Description", cell: (row) => row.description, style: "prose" },
    { title: "Installed", cell: (row) => grouped(row.installed), style: "number.installed" },
    { title: "Spare", cell: (row) => grouped(row.spare), style: "number.spare" },
    { title: "Total", cell: (row) => grouped(row.total), style: "number.total" },
  ];
  const notices = notes.map(({ text }) => make("p.notice", sentence(text)));
  const list = rows.length > 0 ? table(columns, rows, "bom") : nothingMatches();
  return [section("Bill of materials", notice, ...notices, fabric.totals[index].hasBom > 0 && list)];
}

/** @returns {Child[]} */
function scheduleView() {
  const links = matching(fabric.links.filter(hasLink), wordsOfLink);
  const end = (/** @type {Link} */ link, /** @type {Side} */ side) => {
    const { device, port } = endOf(link, side);
    const module = moduleNameOf(endOf(link, side));
    const place = [device.isExternal ? "external" : "", placeOf(device)].filter(Boolean).join(" · ");
    const about = make("small", place, !!module && make("span.minor", place && " · ", module));
    return make("span", deviceButton(device), " ", linkButton(link, port), about);
  };
  const cable = (/** @type {Link} */ { segments }) =>
    segments.length > 0 && make("span", partName(segments[0].part), make("small", segments.length > 1 ? `and ${segments.length - 1} more` : segments[0].id));
  const has = (/** @type {(link: Link) => unknown} */ test) => fabric.links.some(test);
  /** @type {(Column<Link> | false)[]} */
  const columns = [
    { title: "Label", cell: (link) => linkButton(link), style: "label" },
    isVerified() && { title: "State", cell: (link) => standings[link.standing ?? 0].words },
    { title: "From", cell: (link) => end(link, "a"), style: "from" },
    { title: "To", cell: (link) => end(link, "b"), style: "to" },
    has((link) => link.segmentCount) && { title: "Cable", cell: cable, style: "minor" },
    fabric.networks.length > 1 && { title: "Network", cell: (link) => networkName(link.network), style: "minor" },
    fabric.phases.length > 0 && { title: "Phase", cell: (link) => phaseName(link.phase), style: "minor" },
    fabric.waived.length > 0 && { title: "Waived", cell: (link) => link.waived?.map(({ code }) => code).join(", ") ?? "" },
    has((link) => link.speed) && { title: "Speed", cell: (link) => link.speed, style: "number.minor" },
    has((link) => link.route) && { title: "Route", cell: (link) => metres(link.route), style: "number.minor" },
  ];
  return [section(counted(links.length, "link"), links.length > 0 ? table(columns, links, "schedule") : nothingMatches())];
}

/** @type {View[]} */
const views = [
  { name: "findings", title: "Findings", isOffered: isVerified, render: findingsView },
  { name: "overview", title: "Overview", isOffered: () => true, render: overview },
  { name: "floor", title: "Floor", isOffered: () => document.getElementById("floor-plan") !== null, render: floorView },
  { name: "racks", title: "Racks", isOffered: () => fabric.racks.length > 0, render: racksView },
  { name: "switches", title: "Switches", isOffered: () => fabric.switches.length > 0, render: switchesView },
  { name: "parts", title: "Parts", isOffered: () => true, render: partsView },
  { name: "schedule", title: "Schedule", isOffered: () => fabric.isDetailed, render: scheduleView },
];
