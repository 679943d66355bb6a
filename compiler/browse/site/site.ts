// A catalogue as the files of a static site. Every link is relative, and only searching needs a script.

import { readFileSync } from "node:fs";
import { installation } from "../../node/installation.js";
import { cardOf } from "../cards.js";
import type { Catalogue, File } from "../catalogue.js";
import { labelOf, statusWords } from "../facts.js";
import { plainText } from "../text.js";
import { Addresses } from "./addresses.js";
import { CARDS_SCRIPT, CARDS_VARIABLE, type LinkedCard } from "./assets/cards.js";
import { definitionPage } from "./definition-page.js";
import { framed, type Page } from "./frame.js";
import { Graphs } from "./graph.js";
import { Listing } from "./listing.js";
import { filePage, homePage, NAMES_PAGE, namesPage, packagePage, searchPage } from "./overviews.js";

export type SiteFile = Readonly<{ path: string; text: string }>;

/** Bundled from assets/ when bendts is built. */
const ASSETS = ["style.css", "search.js"];

export function* siteOf(catalogue: Catalogue): Generator<SiteFile> {
  const addresses = new Addresses(catalogue);
  const listings = new Map(catalogue.files.map((file) => [file, new Listing(file, catalogue, addresses)]));
  const listingOf = (file: File): Listing => listings.get(file) as Listing;
  const tools = { addresses, graphs: new Graphs(addresses), listingOf };
  const at = (path: string, page: Page): SiteFile => ({ path, text: framed(catalogue.title, page) });

  for (const path of ASSETS) yield { path, text: readFileSync(`${installation}/dist/site/${path}`, "utf8") };
  yield { path: CARDS_SCRIPT, text: cardsScript(catalogue, addresses) };
  yield at("index.html", homePage(catalogue, addresses));
  yield at("search.html", searchPage());
  yield at(NAMES_PAGE, namesPage(catalogue, addresses));
  for (const home of catalogue.packages) yield at(addresses.path(home), packagePage(home, addresses));
  for (const file of catalogue.files) yield at(addresses.path(file), filePage(file, listingOf(file), addresses));
  for (const definition of catalogue.definitions) {
    yield at(addresses.path(definition), definitionPage(definition, tools));
    yield { path: addresses.path(definition, "txt"), text: `${plainText(definition, labelOf)}\n` };
  }
}

function cardsScript(catalogue: Catalogue, addresses: Addresses): string {
  const cards = catalogue.definitions.map(
    (definition): LinkedCard => ({
      ...cardOf(catalogue, definition),
      path: addresses.path(definition),
      file: labelOf(definition.file),
      status: definition.standing.status,
      statusWords: statusWords(definition),
    }),
  );
  return `globalThis.${CARDS_VARIABLE} = ${JSON.stringify(cards).replaceAll("<", "\\u003c")};\n`;
}
