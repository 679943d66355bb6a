import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "pathe";
import { expect, test } from "vitest";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import { goalPage } from "../../editors/vscode/src/goal-page.js";

const ROOT = join(import.meta.dirname, "../..");

const wasm = readFileSync(createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm"));
const grammar = await new textmate.Registry({
  onigLib: oniguruma.loadWASM(wasm).then(() => oniguruma),
  loadGrammar: async () => JSON.parse(readFileSync(join(ROOT, "editors/vscode/bend.tmLanguage.json"), "utf8")),
}).loadGrammar("source.bend");

/** Each piece that has a scope, as its text and that scope. */
function scopes(text: string) {
  let state = textmate.INITIAL;
  return text.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens
      .filter((token) => token.scopes.length > 1)
      .map((token) => `${line.slice(token.startIndex, token.endIndex)} ${token.scopes.at(-1).replace(/\.bend$/, "")}`);
  });
}

test.each([
  [
    "import a-b@1.0.0.0/c.bend as C # note",
    "a-b@1.0.0.0/c.bend string.unquoted.path",
    "# note comment.line.number-sign",
  ],
  ["@unsafe def Nat.f(-A: Type)", "@unsafe storage.modifier", "Nat.f entity.name.function", "Type support.type"],
  ["type Box<-A: Data> is Data:", "Box entity.name.type", "- storage.modifier.quantity", "is keyword.control"],
  ["case 1n+p M.Some{x1}:", "1n+ constant.numeric", "M.Some variable.other.enummember", "x1 variable.other"],
  ["%e : P; {==} ?goal", "% keyword.operator", "{==} constant.language.refl", "?goal keyword.other.hole"],
  ["f!(&2, 1.5e-3, '\"', '#')", "&2 constant.language.quantity", "1.5e-3 constant.numeric", "'#' string.quoted.single"],
  ['"a # \\u{1F600}\nb\\q" c', "\\u{1F600} constant.character.escape", "b string.quoted.double", "c variable.other"],
  ["do.it Type.x matches", "do.it variable.other", "Type.x variable.other", "matches variable.other"],
  ['  import "a\\q.js"', '"a\\q.js" string.quoted.double'],
])("%j", (text, ...expected) => {
  expect(scopes(text)).toEqual(expect.arrayContaining(expected));
});

test("in all of Base, each declaration is found and nothing is illegal", () => {
  const folder = join(ROOT, "stdlib/base");
  const text = readdirSync(folder)
    .map((name) => readFileSync(join(folder, name), "utf8"))
    .join("\n");
  const found = scopes(text);
  expect(found.filter((piece) => piece.includes(" invalid."))).toEqual([]);
  expect(found.filter((piece) => piece.endsWith(" storage.type"))).toHaveLength(
    text.match(/^(@unsafe )?(def|law|type) /gm).length,
  );
});

test("a goal stays text in the goal view", () => {
  expect(goalPage(['List<A> & "</pre>"'])).toContain('<pre>List&lt;A> &amp; "&lt;/pre>"</pre>');
});
