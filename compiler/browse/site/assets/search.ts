// The site's one script. While the search box holds a query, its results stand in place of the page.

import { SearchIndex } from "../../search.js";
import { CARDS_SCRIPT, CARDS_VARIABLE, type LinkedCard } from "./cards.js";

const MOST_RESULTS = 50;

const top = new URL(".", (document.currentScript as HTMLScriptElement).src);
const box = document.querySelector("header input") as HTMLInputElement;
const page = document.querySelector("main") as HTMLElement;
const results = element("section", "results");
let index: Promise<SearchIndex<LinkedCard>> | undefined;

/** Strings among `children` become text, never markup. */
function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function loadIndex(): Promise<SearchIndex<LinkedCard>> {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: new URL(CARDS_SCRIPT, top).href });
    script.onload = () => resolve(new SearchIndex(Reflect.get(globalThis, CARDS_VARIABLE)));
    script.onerror = reject;
    document.head.append(script);
  });
}

function resultFor({ name, path, file, status, statusWords, signature, doc }: LinkedCard): HTMLElement {
  const link = Object.assign(element("a", "", element("code", "", name)), { href: new URL(path, top).href });
  const badge = element("span", `badge ${status}`, statusWords);
  const heading = element("div", "", link, " ", badge, " ", element("span", "quiet", file));
  const pieces = doc.split("\n\n")[0].split(/`([^`]+)`/);
  const summary = element("p", "", ...pieces.map((piece, at) => (at % 2 === 1 ? element("code", "", piece) : piece)));
  return element("li", "", heading, summary, element("code", "quiet", signature));
}

async function update(): Promise<void> {
  const query = box.value;
  page.hidden = query.trim() !== "";
  results.hidden = !page.hidden;
  if (results.hidden) return;
  if (index === undefined) say("Searching...");
  index ??= loadIndex();
  const found = await index.then((loaded) => loaded.find(query)).catch(() => undefined);
  if (query !== box.value) return;
  if (found === undefined) return say(`${CARDS_SCRIPT} could not be loaded.`);
  const count = `${found.length || "No"} result${found.length === 1 ? "" : "s"}`;
  say(found.length > MOST_RESULTS ? `The best ${MOST_RESULTS} of ${count}` : count);
  results.append(element("ol", "", ...found.slice(0, MOST_RESULTS).map(resultFor)));
}

function say(message: string): void {
  results.replaceChildren(Object.assign(element("p", "quiet", message), { role: "status" }));
}

page.after(results);
box.value ||= new URLSearchParams(location.search).get("q") ?? "";
box.addEventListener("input", update);
// Going back restores the query, but not its results.
addEventListener("pageshow", () => setTimeout(update));
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === box) return;
  event.preventDefault();
  box.focus();
});
