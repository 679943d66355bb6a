// `bendts show`

import type { Catalogue, Definition } from "../browse/catalogue.js";
import { docOf, importLineOf, importsOf, keywordOf, qualifiedName, sourceOf } from "../browse/facts.js";
import { lookUp, nearestTo } from "../browse/lookup.js";
import { plainText } from "../browse/text.js";
import { displayPath } from "../report/paths.js";
import { quoted } from "../report/wording.js";
import { JSON_VERSION, openCatalogue, placeOf, printHarmlessly, referenceTo } from "./browsing.js";
import type { BudgetOption } from "./programs.js";
import { print, SUCCESS, UsageError } from "./terminal.js";

export type ShowOptions = BudgetOption & Readonly<{ json?: boolean }>;

export async function show(name: string, path: string | undefined, { json, budget }: ShowOptions): Promise<number> {
  const definition = theOneCalled(name, await openCatalogue(path, { budget, alwaysBase: true }));
  if (json) print(JSON.stringify(jsonOf(definition)));
  else printHarmlessly(plainText(definition, (file) => displayPath(file.module.path)));
  return SUCCESS;
}

function theOneCalled(name: string, catalogue: Catalogue): Definition {
  const found = lookUp(catalogue, name);
  if (found.length === 1) return found[0];
  const list = (candidates: readonly Definition[]): string =>
    candidates.map((candidate) => `\n  ${keywordOf(candidate).padEnd(4)} ${qualifiedName(candidate)}`).join("");
  if (found.length > 1) throw new UsageError(`${quoted(name)} is ambiguous; ask for one of these:${list(found)}`);
  const near = nearestTo(catalogue, name);
  const advice = near.length > 0 ? `the nearest are:${list(near)}` : "`bendts search` also reads comments";
  throw new UsageError(`nothing is called ${quoted(name)}; ${advice}`);
}

function jsonOf(definition: Definition): object {
  const { name, file, fills, standing, uses, usedBy } = definition;
  return {
    version: JSON_VERSION,
    name,
    kind: keywordOf(definition),
    package: file.package.kind === "project" ? null : file.package.name,
    ...placeOf(definition),
    importLine: importLineOf(file) ?? null,
    status: standing.status,
    causes: standing.causes.map(referenceTo),
    doc: docOf(definition),
    source: sourceOf(definition),
    imports: importsOf(definition),
    fills: fills.map((fill) => ({ ...placeOf(fill), source: sourceOf(fill), imports: importsOf(fill) })),
    uses: uses.map(referenceTo),
    usedBy: usedBy.map(referenceTo),
  };
}
