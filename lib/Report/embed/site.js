// What `fabc verify` has found: a view of it, and the colours of racks and ports.

/** In the order of LinkStanding. Each has a mark, so that colour is never the only sign. */
const standings = [
  { style: "unchecked", mark: "·", words: "not checked" },
  { style: "correct", mark: "✓", words: "correct" },
  { style: "missing", mark: "○", words: "missing" },
  { style: "unidentified", mark: "?", words: "unidentified" },
  { style: "degraded", mark: "▽", words: "degraded" },
  { style: "unhealthy", mark: "!", words: "unhealthy" },
  { style: "wrong-part", mark: "P", words: "wrong part" },
  { style: "miswired", mark: "✗", words: "miswired" },
];

const rackStates = {
  done: { colour: "#8fd9b6", words: "done" },
  begun: { colour: "#fbe39a", words: "links missing" },
  absent: { colour: "#ffffff", words: "no link there yet" },
  faulty: { colour: "#f79b8d", words: "faults" },
  unchecked: { colour: "#d5dbe1", words: "not all checked" },
};

function isVerified() {
  return fabric.siteCounts.length > 0;
}

/** @param {SiteRackRow} rack */
function stateOfRack({ links, done, missing, faulty }) {
  if (faulty > 0) return rackStates.faulty;
  if (missing > 0) return done > 0 ? rackStates.begun : rackStates.absent;
  return done === links ? rackStates.done : rackStates.unchecked;
}

/** Shades each rack by its progress, and returns the key. @param {HTMLElement} plan */
function colourByState(plan) {
  const rows = new Map(fabric.siteRacks.map((row) => [row.rack, row]));
  for (const [item, id] of itemsOf(plan, "rack")) {
    const row = rows.get(id);
    item.querySelector("rect")?.setAttribute("fill", row ? stateOfRack(row).colour : "none");
    if (row) item.querySelector("title")?.append(`, ${row.done} of ${counted(row.links, "link")} done, ${row.faulty} faulty`);
  }
  plan.querySelector(".contents-key")?.remove();
  const entries = Object.values(rackStates).map(({ colour, words }) => {
    const swatch = make("span.swatch");
    swatch.style.background = colour;
    return make("li", swatch, words);
  });
  return make("ul.key", ...entries);
}

/** @param {Link} link @returns {[string, Child][]} */
function siteFacts({ standing, jobs }) {
  if (standing === undefined) return [];
  return [["State", standings[standing].words], ...(jobs ?? []).map(({ action }) => /** @type {[string, Child]} */ (["To do", action]))];
}

/** @param {Job[]} jobs */
function jobTable(jobs) {
  const first = (/** @type {Job} */ { links }) =>
    links.length > 0 && make("span", linkButton(links[0]), links.length > 1 && make("small", `and ${grouped(links.length - 1)} more`));
  return table(
    [
      { title: "Fault", cell: (job) => job.kind, style: "label" },
      { title: "What to do", cell: (job) => job.action, style: "prose.action-words" },
      fabric.isDetailed && { title: "Links", cell: first },
    ],
    jobs,
    "jobs",
  );
}

function progressTable() {
  /** @type {("links" | "done" | "missing" | "faulty" | "unchecked")[]} */
  const counts = ["links", "done", "missing", "faulty", "unchecked"];
  const name = (/** @type {SiteRackRow} */ row) =>
    fabric.deviceById[row.rack] ? button("button.name", () => select("device", fabric.deviceById[row.rack].name), row.name) : row.name;
  const isDone = (/** @type {SiteRackRow} */ row) => Number(row.done === row.links);
  return table(
    [
      { title: "Rack", cell: name },
      { title: "State", cell: (row) => stateOfRack(row).words },
      ...counts.map((key) => ({
        title: key[0].toUpperCase() + key.slice(1),
        cell: (/** @type {SiteRackRow} */ row) => grouped(row[key]),
        style: "number",
      })),
    ],
    [...fabric.siteRacks].sort((one, other) => isDone(one) - isDone(other)),
    "progress",
    12,
  );
}

/** @returns {Child[]} */
function findingsView() {
  const tiles = fabric.siteCounts.map(({ name, count }) => make("div", make("dt", name), make("dd", grouped(count))));
  const isKept = (/** @type {Job} */ { links }) => links.length === 0 || links.some(hasLink);
  const jobs = matching(fabric.jobs.filter(isKept), ({ kind, action }) => `${kind} ${action}`.toLowerCase());
  const list = jobs.length > 0 ? jobTable(jobs) : fabric.jobs.length > 0 && nothingMatches();
  const lines = (/** @type {string} */ title, /** @type {number} */ isChange) => {
    const rows = fabric.siteNotes.filter((row) => row.isChange === isChange);
    return rows.length > 0 && section(title, ...rows.map(({ text }) => make("p.hint", text)));
  };
  const plan = devicePicture("floor-plan");
  return [
    make("dl.tiles", ...tiles),
    lines("Changes", 1),
    section(fabric.jobs.length > 0 ? counted(jobs.length, "repair") : "No fault was found", list),
    plan && section("Floor", make("div.tools", colourByState(plan)), plan),
    fabric.siteRacks.length > 0 && section("Progress by rack", progressTable()),
    lines("Notes", 0),
  ];
}
