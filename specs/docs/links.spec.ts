// Every relative link in the manual leads to a file or folder that exists, and its anchor to a heading there.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "pathe";
import { expect, test } from "vitest";

const PROJECT = join(import.meta.dirname, "../..");
const within = (folder) => readdirSync(join(PROJECT, folder)).map((name) => join(folder, name));
const readmes = [".", ...["examples", "editors", "specs"].flatMap(within)].map((folder) => join(folder, "README.md"));
const pages = [...readmes, ...within("docs")].filter((path) => path.endsWith(".md") && existsSync(join(PROJECT, path)));

const proseOf = (page) => readFileSync(join(PROJECT, page), "utf8").replace(/^( *)```[\s\S]*?^\1```/gm, "");

/** The anchors that GitHub gives to a page's headings. */
function anchorsOf(page) {
  const titles = [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) => title.toLowerCase());
  return titles.map((title) => title.replace(/[^\p{L}\p{N} _-]/gu, "").replaceAll(" ", "-"));
}

function linksOf(page) {
  const text = proseOf(page).replace(/`[^`]*`/g, "");
  return [...text.matchAll(/\]\(([^)\s]+)\)/g)].map(([, link]) => link).filter((link) => !URL.canParse(link));
}

function resolves(page, link) {
  const [path, anchor] = link.split("#");
  const target = path ? join(dirname(page), path) : page;
  return existsSync(join(PROJECT, target)) && (anchor === undefined || anchorsOf(target).includes(anchor));
}

test.each(pages)("the links of %s resolve", (page) => {
  expect(linksOf(page).filter((link) => !resolves(page, link))).toEqual([]);
});

test("a missing file or heading does not resolve", () => {
  expect(resolves("docs/limits.md", "missing.md")).toBe(false);
  expect(resolves("docs/limits.md", "../README.md#missing")).toBe(false);
});

test("the README links to every page of the manual", () => {
  const linked = linksOf("README.md").map((link) => link.split("#")[0]);
  expect(pages.filter((page) => page.startsWith("docs/") && !linked.includes(page))).toEqual([]);
});
