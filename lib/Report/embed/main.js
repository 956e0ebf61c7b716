// Starts the page, and keeps it in step with its address.

/** What the view and the details were last made from. */
const rendered = { view: "", details: "" };
/** What had the focus before the details opened. @type {Element | null} */
let focusBefore = null;

function currentView() {
  const offered = views.filter((view) => view.isOffered());
  return offered.find((view) => view.name === address.get("view")) ?? offered[0];
}

function update() {
  const filterInWords = readAddress();
  const search = /** @type {HTMLInputElement} */ (byId("search"));
  if (search.value !== (address.get("q") ?? "")) search.value = address.get("q") ?? "";
  const view = currentView();
  const viewKey = JSON.stringify([view.name, filter, search.value, address.get("sort"), address.get("colour")]);
  if (viewKey !== rendered.view) {
    rendered.view = viewKey;
    byId("filtered").textContent = filterInWords;
    const focusedId = document.activeElement?.id;
    byId("view").replaceChildren(...present(view.render()));
    if (focusedId) document.getElementById(focusedId)?.focus({ preventScroll: true });
    byId("status").textContent = byId("view").querySelector("h2")?.textContent ?? "";
    for (const tab of byId("tabs").children) tab.setAttribute("aria-current", `${tab.textContent === view.title}`);
  }
  updateDetails();
}

/** The details end within the window, also while the page's heading pushes them down. */
function fitDrawer() {
  const drawer = byId("drawer");
  drawer.style.setProperty("--top", `${Math.max(0, drawer.getBoundingClientRect().top)}px`);
}

function updateDetails() {
  const selected = selectedDetails();
  const subject = subjects.filter((key) => address.has(key)).map((key) => `${key}=${address.get(key)}`)[0] ?? "";
  const drawer = byId("drawer");
  const wasInside = drawer.contains(document.activeElement);
  if (!wasInside && subject !== rendered.details) focusBefore = document.activeElement;
  drawer.hidden = !selected;
  fitDrawer();
  byId("details").replaceChildren(...present(selected?.content ?? []));
  drawRoutes(byId("view"), selected?.routes ?? []);
  for (const item of document.querySelectorAll("[data-subject]"))
    item.classList.toggle("selected", item.getAttribute("data-subject") === subject);
  if (subject === rendered.details) return;
  byId("view").querySelector("figure .selected")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  rendered.details = subject;
  drawer.scrollTop = 0;
  if (selected) drawer.focus({ preventScroll: true });
  else if (wasInside) focusOn(focusBefore);
}

/** @param {"network" | "phase"} id @param {{value: string, words: string}[]} choices */
function setUpMenu(id, choices) {
  const menu = /** @type {HTMLSelectElement} */ (byId(id));
  for (const { value, words } of choices) menu.add(new Option(words, value));
  menu.hidden = choices.length <= 2;
  menu.addEventListener("change", () => go({ [id]: menu.value }));
}

function setUpSearch() {
  const search = /** @type {HTMLInputElement} */ (byId("search"));
  search.addEventListener("input", () => {
    const hasList = !["overview", "floor"].includes(currentView().name);
    const listView = fabric.isDetailed ? "schedule" : "parts";
    go(hasList ? { q: search.value } : { q: search.value, view: listView }, !hasList);
  });
  byId("controls").addEventListener("submit", (event) => {
    event.preventDefault();
    openQuery();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !byId("drawer").hidden) select();
    else if (event.key === "/" && event.target !== search) search.select();
    else return;
    if (event.key === "/") search.focus();
    event.preventDefault();
  });
}

function start() {
  fabric = loadFabric();
  for (const { name, title } of views.filter((view) => view.isOffered())) {
    const open = () => {
      go(["overview", "floor"].includes(name) ? { view: name, q: "" } : { view: name });
      scrollTo(0, Math.min(scrollY, document.querySelector("header")?.offsetHeight ?? 0));
    };
    byId("tabs").append(button("button", open, title));
  }
  const networks = fabric.networks.map(({ name }) => ({ value: name, words: name }));
  setUpMenu("network", [{ value: "", words: "All networks" }, ...networks]);
  setUpMenu("phase", phaseChoices());
  setUpSearch();
  byId("close").addEventListener("click", () => select());
  addEventListener("popstate", update);
  addEventListener("scroll", fitDrawer);
  addEventListener("resize", fitDrawer);
  addEventListener("beforeprint", () => {
    for (const footer of document.querySelectorAll(".more")) footer.dispatchEvent(new Event("fill"));
  });
  update();
}

document.addEventListener("DOMContentLoaded", start);
