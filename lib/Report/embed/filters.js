// What the reader has chosen. It is all in the address, so that Back and bookmarks work.

let address = new URLSearchParams();
/** @type {Filter} */
let filter;

/** The kinds of thing that the details can show; the address has at most one. */
const subjects = ["device", "link", "port", "group", "bundle"];

/** @param {Record<string, string>} changes an empty value removes its key */
function go(changes, isNewStep = true) {
  const next = new URLSearchParams(address);
  for (const [key, value] of Object.entries(changes))
    if (value) next.set(key, value);
    else next.delete(key);
  if (isNewStep) history.pushState(null, "", `#${next}`);
  else history.replaceState(null, "", `#${next}`);
  update();
}

/** Shows the details of something; with no subject, closes them. */
function select(subject = "", name = "") {
  go(Object.fromEntries(subjects.map((key) => [key, key === subject ? name : ""])));
}

/** The values of the phase menu: "through:A", "only:B". */
function phaseChoices() {
  const { firstPhase, lastPhase } = fabric.totals[0];
  const choices = [{ value: "", words: "All phases", firstPhase, lastPhase }];
  for (let phase = firstPhase; phase <= lastPhase && firstPhase < lastPhase; ++phase) {
    const name = phaseName(phase);
    choices.push({ value: `only:${name}`, words: `Phase ${name} only`, firstPhase: phase, lastPhase: phase });
    if (phase > firstPhase && phase < lastPhase)
      choices.push({ value: `through:${name}`, words: `Through phase ${name}`, firstPhase, lastPhase: phase });
  }
  return choices;
}

/** Unknown names in the address choose everything. @returns {string} the filter in words */
function readAddress() {
  address = new URLSearchParams(location.hash.slice(1));
  const choices = phaseChoices();
  const phase = choices.find(({ value }) => value === address.get("phase")) ?? choices[0];
  const network = fabric.networks.length > 1 && fabric.networks.find(({ name }) => name === address.get("network"));
  const { firstPhase, lastPhase } = phase;
  filter = { network: network ? network.id : fabric.totals[0].network, firstPhase, lastPhase };
  /** @type {HTMLSelectElement} */ (byId("phase")).value = phase.value;
  /** @type {HTMLSelectElement} */ (byId("network")).value = network ? network.name : "";
  const query = address.get("q");
  const words = [network && `Network ${network.name} only`, phase.value && phase.words, query && `Matching “${query}”`];
  return words.filter(Boolean).join(" · ");
}

/** @param {number} phase */
function hasPhase(phase) {
  return phase >= filter.firstPhase && phase <= filter.lastPhase;
}

/** @param {number} network */
function hasNetwork(network) {
  return filter.network < 0 || filter.network === network;
}

/** @param {{network: number, phase: number}} link */
function hasLink({ network, phase }) {
  return hasNetwork(network) && hasPhase(phase);
}

/** By the rule of the command line; a rack is also kept for what it holds.
 * @param {Device} device @returns {boolean} */
function hasDevice(device) {
  return (
    (filter.network < 0 && hasPhase(device.phase)) || device.links.some(hasLink) || device.contents.some(hasDevice)
  );
}

/** The index of the filter's totals, with a notice if only the whole report's are there. */
function filteredTotals() {
  const index = fabric.totals.findIndex(
    ({ network, firstPhase, lastPhase }) =>
      network === filter.network && firstPhase === filter.firstPhase && lastPhase === filter.lastPhase,
  );
  const words = "These totals ignore the filter: at this size, use --network or --phase with fabc for them.";
  return { index: Math.max(index, 0), notice: index < 0 && make("p.notice", words) };
}
