// Drives headless Chromium over its debugging pipe, on files only.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const flags = `--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
  --disable-component-update --disable-sync --remote-debugging-pipe`.split(/\s+/);
const keyCodes = { Enter: 13, Escape: 27, Tab: 9, ArrowRight: 39, ArrowDown: 40 };

function connect(browser, onEvent) {
  const waiting = new Map();
  let lastId = 0;
  let unread = "";
  browser.stdio[4].setEncoding("utf8").on("data", (chunk) => {
    const messages = (unread + chunk).split("\0");
    unread = messages.pop();
    for (const message of messages.map((text) => JSON.parse(text))) {
      if (!message.id) onEvent(message);
      else if (message.error) waiting.get(message.id).reject(new Error(message.error.message));
      else waiting.get(message.id).resolve(message.result);
    }
  });
  return (method, params, sessionId) =>
    new Promise((resolve, reject) => {
      waiting.set(++lastId, { resolve, reject });
      browser.stdio[3].write(`${JSON.stringify({ id: lastId, method, params, sessionId })}\0`);
    });
}

function pageOf(send, loaded) {
  const run = async (expression) => {
    const { result, exceptionDetails } = await send("Runtime.evaluate", { expression, returnByValue: true, awaitPromise: true });
    assert.ok(!exceptionDetails, `${expression}: ${exceptionDetails?.exception?.description}`);
    return result.value;
  };
  const all = (selector) => `[...document.querySelectorAll(${JSON.stringify(selector)})]`;
  return {
    send,
    run,
    async open(file, hash = "") {
      for (const url of ["about:blank", `${pathToFileURL(file)}#${hash}`])
        await Promise.all([loaded(), send("Page.navigate", { url })]);
    },
    resize: (width, height) =>
      send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor: 1, mobile: width < 600 }),
    count: (selector) => run(`${all(selector)}.length`),
    /** The text of each match, with single spaces. */
    texts: (selector) => run(`${all(selector)}.map((e) => (e.innerText ?? e.textContent).replace(/\\s+/g, " ").trim())`),
    /** With the mouse, on the first match whose text starts so. */
    async click(selector, text = "") {
      const point = await run(`{
        const found = ${all(selector)}.find((e) => e.textContent.startsWith(${JSON.stringify(text)}));
        found.scrollIntoView({ block: "center", inline: "center" });
        const { x, y, width, height } = found.getBoundingClientRect();
        ({ x: x + width / 2, y: y + height / 2 });
      }`);
      for (const type of ["mousePressed", "mouseReleased"])
        await send("Input.dispatchMouseEvent", { type, ...point, button: "left", clickCount: 1 });
    },
    async press(key) {
      const text = key === "Enter" ? "\r" : key.length === 1 ? key : undefined;
      await send("Input.dispatchKeyEvent", { type: "keyDown", key, text, windowsVirtualKeyCode: keyCodes[key] });
      await send("Input.dispatchKeyEvent", { type: "keyUp", key, windowsVirtualKeyCode: keyCodes[key] });
    },
    type: (text) => send("Input.insertText", { text }),
    choose: (id, value) =>
      run(`{ const menu = document.getElementById("${id}"); menu.value = ${JSON.stringify(value)};
        menu.dispatchEvent(new Event("change")); }`),
  };
}

/** Runs `use` on a page. Any exception, logged error or dialog in the page fails the test. */
export async function withPage(use) {
  const profile = mkdtempSync(join(tmpdir(), "fabc-chromium-"));
  const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  const browser = spawn("chromium", [...flags, ...asRoot, `--user-data-dir=${profile}`, "about:blank"], {
    stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
  });
  const closed = once(browser, "exit");
  const faults = [];
  let onLoad = () => {};
  const call = connect(browser, ({ method, params, sessionId }) => {
    if (method === "Page.loadEventFired") onLoad();
    if (["Runtime.exceptionThrown", "Page.javascriptDialogOpening"].includes(method) || params?.entry?.level === "error")
      faults.push(JSON.stringify(params));
    if (method === "Page.javascriptDialogOpening") call("Page.handleJavaScriptDialog", { accept: false }, sessionId);
  });
  try {
    const { targetId } = await call("Target.createTarget", { url: "about:blank" });
    const { sessionId } = await call("Target.attachToTarget", { targetId, flatten: true });
    const send = (method, params) => call(method, params, sessionId);
    for (const domain of ["Page", "Runtime", "Log"]) await send(`${domain}.enable`);
    await use(pageOf(send, () => new Promise((resolve) => (onLoad = resolve))));
  } finally {
    call("Browser.close");
    await closed;
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
    assert.deepEqual(faults, []);
  }
}
