import { posix } from "node:path";
import { expect, test } from "vitest";
import { siteOf } from "../../compiler/browse/site/site.js";
import { catalogueOf, SAMPLE } from "./catalogues.js";

const filesOf = (sources) => [...siteOf(catalogueOf(sources))];
const files = filesOf(SAMPLE);
const site = new Map(files.map(({ path, text }) => [path, text]));
const fileAt = (pattern: RegExp) => files.find(({ path }) => pattern.test(path))?.text;

test("every link is relative, and leads to a page and an anchor that exist", () => {
  const links = files
    .filter(({ path }) => path.endsWith(".html"))
    .flatMap(({ path, text }) =>
      [...text.matchAll(/ (?:href|src|action)="([^"#]*)#?([^"]*)"/g)].map(([, to, anchor]) => ({ path, to, anchor })),
    );
  const dead = links.filter(({ path, to, anchor }) => {
    const target = site.get(to === "" ? path : posix.join(posix.dirname(path), to));
    return to !== "data:," && !(to[0] !== "/" && target?.includes(anchor && `id="${anchor}"`));
  });
  expect(links.length).toBeGreaterThan(10_000);
  expect(dead).toEqual([]);
});

test("addresses differ on any file system", () => {
  expect(site.size).toBe(files.length);
  expect([...site.keys()].filter((path) => !/^[a-z0-9][a-z0-9_./-]*$/.test(path))).toEqual([]);
  expect([...site.keys()].filter((path) => /def\.area.*html/.test(path))).toHaveLength(2);
});

test("odd and long names get usable addresses", () => {
  const long = "x".repeat(300);
  const text = `type T is Data:\n  K{}\n${["a", "b"].map((end) => `def ${long}${end}() -> T:\n  K{}\n`).join("")}`;
  const paths = [...siteOf(catalogueOf({ 'é "<b>.bend': text }, ['é "<b>.bend']))].map(({ path }) => path);
  expect(new Set(paths).size).toBe(paths.length);
  expect(paths.filter((path) => !/^[a-z0-9_./-]{1,160}$/.test(path))).toEqual([]);
});

test("comments and strings stay text, and no path of this machine is written", () => {
  const leaks = files.filter(
    ({ path, text }) => !path.endsWith(".txt") && /<img|<b>|\/project\/|\/stdlib\//.test(text),
  );
  expect(leaks.map(({ path }) => path)).toEqual([]);
  expect(fileAt(/def\.area\.html/)).toContain("&lt;/script&gt;&lt;img src=x onerror=&quot;");
});

test("a definition's plain text has all that its page has", () => {
  expect(fileAt(/law\.dot_is_empty\.txt/)).toBe(`law dot_is_empty
  project  project
  file     lib/shapes.bend:19-20
  status   proved: the kernel accepts it and all that it rests on
  to use   import ./lib/shapes.bend as Shapes

import Base

law dot_is_empty:
  {area(Square{0n}) == 0n : Nat}

Filled at main.bend:4-5

import ./lib/shapes.bend as Shapes

def Shapes.dot_is_empty():
  {==}

Uses (3)
  area                          lib/shapes.bend:8
  Shape                         lib/shapes.bend:4
  Nat                           ${/ {2}Nat +(\S+)/.exec(fileAt(/def\.floor\.txt/) ?? "")?.[1]}

Used by (0)
`);
});

test("CRLF and a byte-order mark change nothing", () => {
  const text = "# A file.\n\n# One.\n# Two.\ntype T is Data:\n  K{}\n\ndef k() -> T:\n  # Inside.\n  K{}\n";
  expect(filesOf(`\uFEFF${text.replaceAll("\n", "\r\n")}`)).toEqual(filesOf(text));
});

test("a program with errors gets a site that says so", () => {
  const broken = filesOf("type T is Data:\n  K{}\ndef k() -> T:\n  Gone{\ndef (\n");
  expect(broken.find(({ path }) => path === "index.html")?.text).toContain("This program has errors");
  expect(broken.find(({ path }) => path.endsWith("type.t", path.lastIndexOf("-")))?.text).toContain("badge proved");
});

test("size grows in step with the definitions, though all use one and each uses the last", () => {
  const size = (count: number) => {
    const steps = Array.from({ length: count }, (_, at) => `@unsafe def f${at + 1}(x: T) -> T:\n  f0(f${at}(x))\n`);
    const all = filesOf(`type T is Data:\n  K{}\ndef f0(x: T) -> T:\n  x\n${steps.join("")}`);
    return all.reduce((sum, { text }) => sum + text.length, 0);
  };
  expect(size(1000) / size(100)).toBeLessThan(11);
});
