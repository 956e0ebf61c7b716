// Prints the coloured pieces of each line of a spec, as SCOPE:TEXT.
const fs = require("node:fs");
const [folder, spec] = process.argv.slice(2);
const load = require("node:module").createRequire(`${folder}/`);
const textmate = load("vscode-textmate");
const oniguruma = load("vscode-oniguruma");

async function main() {
  await oniguruma.loadWASM(fs.readFileSync(load.resolve("vscode-oniguruma/release/onig.wasm")));
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => load("./fab.tmLanguage.json"),
  });
  const grammar = await registry.loadGrammar("source.fab");
  let state = textmate.INITIAL;
  for (const line of fs.readFileSync(spec, "utf8").split("\n")) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    const pieces = tokens.map(
      (token) =>
        `${token.scopes.at(-1).replace(/\.fab$/, "")}:${line.slice(token.startIndex, token.endIndex)}`,
    );
    console.log(pieces.filter((piece) => !/^(source|meta|punctuation)/.test(piece)).join(" "));
  }
}

main();
