// `bendts search`

import { cardOf } from "../browse/cards.js";
import type { Definition } from "../browse/catalogue.js";
import { keywordOf, qualifiedName, statusWords } from "../browse/facts.js";
import { type Card, SearchIndex } from "../browse/search.js";
import { quoted } from "../report/wording.js";
import { JSON_VERSION, openCatalogue, printHarmlessly, referenceTo } from "./browsing.js";
import type { BudgetOption } from "./programs.js";
import { print, printError, SUCCESS, UsageError } from "./terminal.js";

export type SearchOptions = BudgetOption & Readonly<{ json?: boolean; all?: boolean }>;

type Result = Card & Readonly<{ definition: Definition }>;

const MOST_RESULTS = 20;

export async function search(query: string, path: string | undefined, options: SearchOptions): Promise<number> {
  if (query.trim() === "") throw new UsageError("the query is empty; give some words or names to look for");
  const catalogue = await openCatalogue(path, { budget: options.budget, alwaysBase: true });
  const cards = catalogue.definitions.map((definition) => ({ ...cardOf(catalogue, definition), definition }));
  const found = new SearchIndex(cards).find(query);
  const shown = options.all ? found : found.slice(0, MOST_RESULTS);
  if (options.json) print(JSON.stringify({ version: JSON_VERSION, results: shown.map(jsonOf) }));
  else if (found.length === 0) printError(`nothing matches ${quoted(query)}`);
  else printHarmlessly(shown.map(textOf).join("\n\n"));
  if (!options.json && shown.length < found.length) print(`\n${found.length - shown.length} more with --all`);
  return SUCCESS;
}

function jsonOf({ definition, signature, doc }: Result): object {
  const { status } = definition.standing;
  return { ...referenceTo(definition), kind: keywordOf(definition), status, signature, doc };
}

function textOf({ definition, signature, doc }: Result): string {
  const heading = `${qualifiedName(definition)} (${statusWords(definition)})`;
  return [heading, ...(doc === "" ? [] : [`# ${doc.split("\n")[0]}`]), signature].join("\n  ");
}
