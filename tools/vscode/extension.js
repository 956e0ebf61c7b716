// Starts `fabc lsp` for .fab files.
"use strict";

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;
/** Starts and stops take turns. */
let lastChange = Promise.resolve();

async function stop() {
  const running = client;
  client = undefined;
  if (running?.isRunning()) await running.dispose();
}

/** @param {vscode.FileSystemWatcher} watcher */
async function start(watcher) {
  const settings = vscode.workspace.getConfiguration("fabc");
  const command = settings.get("path", "fabc");
  const args = ["lsp", ...settings.get("arguments", /** @type {string[]} */ ([]))];
  client = new LanguageClient(
    "fabc",
    "fabc",
    { command, args },
    { documentSelector: [{ scheme: "file", language: "fab" }], synchronize: { fileEvents: watcher } },
  );
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(
      `Cannot run "${command} lsp". Put fabc on PATH, or name it in the setting fabc.path.`,
    );
  }
}

/** @param {vscode.ExtensionContext} context */
function activate(context) {
  const watcher = vscode.workspace.createFileSystemWatcher("**/*.{fab,lock}");
  const startAgain = () => start(watcher);
  const restart = () => (lastChange = lastChange.then(stop).then(startAgain, startAgain));
  context.subscriptions.push(
    watcher,
    vscode.commands.registerCommand("fabc.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("fabc")) restart();
    }),
  );
  return restart();
}

module.exports = { activate, deactivate: () => lastChange.then(stop) };
