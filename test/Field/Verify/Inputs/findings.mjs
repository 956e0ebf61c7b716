// Uses the report of `fabc verify` that is named by the argument.
import assert from "node:assert/strict";
import { withPage } from "../../../Report/Inputs/browser.mjs";

await withPage(async (page) => {
  await page.open(process.argv[2]);
  assert.equal((await page.texts("#tabs button"))[0], "Findings");
  assert.deepEqual(await page.texts(".jobs td.label"), ["missing", "wrong part"]);
  assert.match((await page.texts(".jobs")).join(""), /the module in S1 N1 .* is <b>X, not MMA4Z00-NS400/);
  // The servers' rack and the leaves' have the wrong module's link; the spine's is done.
  const fills = await page.run(`[...document.querySelectorAll("#view [data-rack] > rect:first-of-type")].map((rect) => rect.getAttribute("fill"))`);
  assert.deepEqual([fills[0] === fills[1], fills[1] === fills[2], fills.length], [true, false, 3]);
  assert.equal((await page.texts(".progress tbody tr"))[2], "R3 done 2 2 0 0 0");

  // The leaves have 6 ends of links, and the spine 2.
  await page.click("#tabs button", "Switches");
  const counts = await Promise.all(["correct", "missing", "wrong-part"].map((state) => page.count(`.panel .port.${state}`)));
  assert.deepEqual(counts, [6, 1, 1]);
  await page.click(".panel .port.missing");
  assert.match((await page.texts("#details dl"))[0], /State missing To do connect or reseat cable S2-N1/);
});
