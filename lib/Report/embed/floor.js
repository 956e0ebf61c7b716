// The floor plan, coloured by what racks hold or their progress, by their power, or by the fill of trays.

/** Shades each rack by its power, and returns the key. @param {HTMLElement} plan */
function colourByPower(plan) {
  const totals = filteredRacks();
  const most = [...totals.values()].reduce((largest, { power }) => Math.max(largest, power), 1);
  for (const [item, id] of itemsOf(plan, "rack")) {
    const row = totals.get(id);
    item.querySelector("rect")?.setAttribute("fill", row?.powerShade ?? fabric.shades[0].colour);
    if (row) item.querySelector("title")?.append(`, ${row.powerWords}`);
  }
  plan.querySelector(".contents-key")?.remove();
  const scale = make("span.scale");
  scale.style.background = `linear-gradient(to right, ${fabric.shades.map(({ colour }) => colour).join(", ")})`;
  return make("span.power-key", "0", scale, `${grouped(most / 1e6)} kW; grey is not known`);
}

/** The picture has the fill of the whole report, which a filter changes. @param {HTMLElement} plan */
function filterFills(plan) {
  const { index } = filteredTotals();
  if (index === 0) return;
  const rows = new Map(fabric.fills.filter(({ totals }) => totals === index).map((row) => [row.stretch, row]));
  const empty = { shade: fabric.shades[0].colour, figure: "", words: "no cables in the filter" };
  for (const [item, stretch] of itemsOf(plan, "stretch")) {
    const { shade, figure, words } = rows.get(stretch) ?? empty;
    item.querySelector("rect")?.setAttribute("fill", shade);
    item.querySelector("text")?.replaceChildren(figure);
    item.querySelector("title")?.replaceChildren(words);
  }
}

/** @returns {Child[]} */
function floorView() {
  const hint = fabric.isDetailed && make("p.hint", "Choose a rack to see what it holds and where its cables run.");
  const choices = document.getElementById("floor-fill") ? ["power", "fill"] : ["power"];
  const chosen = choices.find((name) => name === address.get("colour"));
  const toggles = choices.map((name) => {
    const title = name === "fill" ? "Colour by tray fill" : "Colour by power";
    const toggle = button("button.action", () => go({ colour: name === chosen ? "" : name }), title);
    toggle.setAttribute("aria-pressed", `${name === chosen}`);
    toggle.id = `colour-${name}`;
    return toggle;
  });
  const plan = devicePicture(chosen === "fill" ? "floor-fill" : "floor-plan");
  const key = plan && (chosen === "power" ? colourByPower(plan) : !chosen && isVerified() && colourByState(plan));
  if (plan && chosen === "fill") filterFills(plan);
  return [section("Floor plan", hint, !!chosen && filteredTotals().notice, make("div.tools", ...toggles, key), plan)];
}
