// The pages that list things: the home page, a package, a file, and all names.

import { plural } from "../../report/wording.js";
import type { Catalogue, Definition, File, Package } from "../catalogue.js";
import { docOf, headerOf, howToImport, keywordOf, labelOf } from "../facts.js";
import type { Addresses } from "./addresses.js";
import { badgeIfUnproved, type Page, tally } from "./frame.js";
import { type Content, type Html, html, inline, prose } from "./html.js";
import type { Listing } from "./listing.js";

export const NAMES_PAGE = "names.html";

export function homePage({ title, packages, entries }: Catalogue, addresses: Addresses): Page {
  const hasErrors = entries.some(({ program }) => program.verdict === "error");
  const sections = packages.map((home) => {
    const files = home.files.map((file) => html`<li><a href="${addresses.path(file)}">${file.path}</a></li>`);
    return html`<section class="card"><h2><a href="${addresses.path(home)}">${home.name}</a></h2>
<p>${tally(definitionsOf(home))}</p><ul class="flow">${files}</ul></section>`;
  });
  const content = html`<h1>${title}</h1>
${hasErrors && html`<p class="notice failing">This program has errors, so definitions may be failing or missing.</p>`}
<p>Search by name, by comment or by what a signature mentions, or see <a href="${NAMES_PAGE}">all names</a>.</p>
${sections}`;
  return { title, top: "", content };
}

export function packagePage(home: Package, addresses: Addresses): Page {
  const rows = home.files.map((file) => {
    const definitions = [...file.definitions.values()];
    const doubtful = definitions.filter(({ standing }) => standing.status !== "proved");
    return html`<dt><a href="${addresses.href(file)}">${file.path}</a></dt><dd>${summary(headerOf(file))}
<span class="quiet">${plural(definitions.length, "definition")}</span> ${tally(doubtful)}</dd>`;
  });
  const content = html`<h1>${home.name}</h1><p>${tally(definitionsOf(home))}</p>
<h2>Files</h2><dl class="table">${rows}</dl>`;
  return { title: home.name, top: "../", content };
}

export function filePage(file: File, listing: Listing, addresses: Addresses): Page {
  const { source } = file.module;
  const definitions = [...file.definitions.values()];
  const rows = definitions.map(
    (definition) =>
      html`<dt>${entry(definition, addresses.href(definition))}</dt><dd>${summary(docOf(definition))}</dd>`,
  );
  const content = html`<h1>${file.path}</h1><p>${tally(definitions)} <a href="#source">source</a></p>
${prose(headerOf(file))}<pre class="paste">${howToImport(file)}</pre>
${rows.length > 0 && html`<h2>Definitions</h2><dl class="table">${rows}</dl>`}
<h2 id="source">Source</h2>${listing.render(source.span(0, source.text.replace(/\r?\n$/, "").length))}`;
  const trail = [html`<a href="${addresses.href(file.package)}">${file.package.name}</a>`];
  return { title: labelOf(file), top: "../", trail, content };
}

export function namesPage({ definitions }: Catalogue, addresses: Addresses): Page {
  const { compare } = new Intl.Collator("en");
  const rows = definitions
    .toSorted((a, b) => compare(a.name, b.name))
    .map((item) => html`<dt>${entry(item, addresses.path(item))}</dt><dd class="quiet">${labelOf(item.file)}</dd>`);
  return { title: "All names", top: "", content: html`<h1>All names</h1><dl class="table">${rows}</dl>` };
}

/** The script shows its results in place of this. */
export function searchPage(): Page {
  const content = html`<h1>Search</h1><noscript><p>Searching needs scripts.</p></noscript>
<p>Your browser can also find a word among <a href="${NAMES_PAGE}">all names</a>.</p>`;
  return { title: "Search", top: "", content };
}

function definitionsOf({ files }: Package): Definition[] {
  return files.flatMap(({ definitions }) => [...definitions.values()]);
}

function entry(definition: Definition, href: string): Html {
  const link = html`<a href="${href}"><code>${definition.name}</code></a>`;
  return html`<small>${keywordOf(definition)}</small> ${link}${badgeIfUnproved(definition)}`;
}

/** The first paragraph. */
function summary(comment: string): Content {
  return inline(comment.split("\n\n")[0]);
}
