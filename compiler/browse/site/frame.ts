// What every page has around its content, and the small parts that pages share.

import type { Definition } from "../catalogue.js";
import { statusWords } from "../facts.js";
import { STATUSES } from "../standing.js";
import { type Content, type Html, html } from "./html.js";

export type Page = Readonly<{
  title: string;
  /** The way from the page to the top of the site. */
  top: "" | "../";
  /** Links to the pages above this one. */
  trail?: readonly Html[];
  content: Content;
}>;

export function framed(siteName: string, { title, top, trail = [], content }: Page): string {
  return html`<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<title>${title === siteName ? title : `${title} - ${siteName}`}</title><link rel="icon" href="data:,">
<link rel="stylesheet" href="${top}style.css"><script defer src="${top}search.js"></script>
<header><a href="${top}index.html">${siteName}</a><form action="${top}search.html" role="search">
<input type="search" name="q" placeholder="Search" aria-label="Search" autocomplete="off" autocapitalize="off">
</form></header>
<main>${trail.length > 0 && html`<nav>${trail}</nav>`}${content}</main></html>
`.markup;
}

export function badge(definition: Definition): Html {
  return html`<span class="badge ${definition.standing.status}">${statusWords(definition)}</span>`;
}

/** In a list, only what is not proved is marked. */
export function badgeIfUnproved(definition: Definition): Content {
  return definition.standing.status !== "proved" && html` ${badge(definition)}`;
}

/** How many have each status. */
export function tally(definitions: readonly Definition[]): Content {
  return STATUSES.map((status) => {
    const having = definitions.filter(({ standing }) => standing.status === status);
    return having.length > 0 && html`<span class="badge ${status}">${having.length} ${statusWords(having[0])}</span> `;
  });
}
