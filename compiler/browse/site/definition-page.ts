// The page of one definition.

import { addTo } from "../../source/lists.js";
import type { Definition, File, Passage } from "../catalogue.js";
import { docOf, howToImport, importsOf, keywordOf, labelOf, linesOf, reasonFor } from "../facts.js";
import type { Addresses } from "./addresses.js";
import { badge, badgeIfUnproved, type Page } from "./frame.js";
import type { Graphs } from "./graph.js";
import { type Content, Html, html, prose } from "./html.js";
import type { Listing } from "./listing.js";

export type Tools = Readonly<{ addresses: Addresses; graphs: Graphs; listingOf(file: File): Listing }>;

export function definitionPage(definition: Definition, { addresses, graphs, listingOf }: Tools): Page {
  const { name, file, fills } = definition;
  const link = (other: Definition): Html => html`<a href="${addresses.href(other)}"><code>${other.name}</code></a>`;

  const passage = (shown: Passage, title: string, prefix: string): Html => {
    const { line } = linesOf(shown);
    const imports = importsOf(shown);
    return html`<h2>${title} <a href="${addresses.href(shown.file)}#L${line}">${shown.file.path}:${line}</a></h2>
${imports.length > 0 && html`<pre class="imports">${imports.join("\n")}</pre>`}
${listingOf(shown.file).render(shown.declaration.span, prefix)}`;
  };

  const references = (title: string, id: string, others: readonly Definition[]): Html => {
    const groups = [...byFile(others)].map(([home, members]) => {
      const label = home.package === file.package ? home.path : labelOf(home);
      return html`<dt><a href="${addresses.href(home)}">${label}</a></dt>
<dd>${members.map((member) => html`<span>${link(member)}${badgeIfUnproved(member)}</span> `)}</dd>`;
    });
    const list = others.length > 0 ? html`<dl>${groups}</dl>` : html`<p class="quiet">Nothing here.</p>`;
    return html`<section id="${id}"><h2>${title} <span>${others.length}</span></h2>${list}</section>`;
  };

  const graph = graphs.render(definition);
  // The words of a reason are bendts's own, and hold no markup.
  const reason = new Html(reasonFor(definition, (cause) => link(cause).markup));
  const content: Content = html`<h1><span>${keywordOf(definition)}</span> <code>${name}</code></h1>
<p class="status">${badge(definition)} ${reason}</p>${prose(docOf(definition))}
${passage(definition, "Source", "L")}${fills.map((fill, index) => passage(fill, "Fill", `fill${index + 1}-L`))}
<h2>To use it <a href="${addresses.href(definition, "txt")}">plain text</a></h2>
<pre class="paste">${howToImport(file)}</pre>${graph && html`<h2>Rests on</h2>${graph}`}
<div class="columns">${references("Uses", "uses", definition.uses)}
${references("Used by", "used-by", definition.usedBy)}</div>`;
  const trail = [
    html`<a href="${addresses.href(file.package)}">${file.package.name}</a>`,
    html`<a href="${addresses.href(file)}">${file.path}</a>`,
  ];
  return { title: name, top: "../", trail, content };
}

function byFile(definitions: readonly Definition[]): Map<File, Definition[]> {
  const groups = new Map<File, Definition[]>();
  for (const member of definitions) addTo(groups, member.file, member);
  return groups;
}
