// A definition as plain text, for the terminal and for the site.

import type { Definition, File, Passage } from "./catalogue.js";
import { docOf, howToImport, importsOf, keywordOf, linesOf, reasonFor, sourceOf, statusWords } from "./facts.js";

export function plainText(definition: Definition, nameFile: (file: File) => string): string {
  const place = (passage: Passage): string => {
    const { line, endLine } = linesOf(passage);
    return `${nameFile(passage.file)}:${line}${endLine > line ? `-${endLine}` : ""}`;
  };
  const list = (title: string, items: readonly Definition[]): string => {
    const rows = items.map((item) => `\n  ${item.name.padEnd(28)}  ${nameFile(item.file)}:${linesOf(item).line}`);
    return `${title} (${items.length})${rows.join("")}`;
  };
  const doc = docOf(definition);
  const comment = doc === "" ? "" : `${doc.replace(/^/gm, "# ").replace(/ $/gm, "")}\n`;
  const heading = [
    `${keywordOf(definition)} ${definition.name}`,
    `  ${definition.file.package.kind === "project" ? "project" : "package"}  ${definition.file.package.name}`,
    `  file     ${place(definition)}`,
    `  status   ${statusWords(definition)}: ${reasonFor(definition, ({ name }) => `\`${name}\``)}`,
    `  to use   ${howToImport(definition.file)}`,
  ];
  const blocks = [
    heading.join("\n"),
    importsOf(definition).join("\n"),
    comment + sourceOf(definition),
    ...definition.fills.flatMap((fill) => [`Filled at ${place(fill)}`, importsOf(fill).join("\n"), sourceOf(fill)]),
    list("Uses", definition.uses),
    list("Used by", definition.usedBy),
  ];
  return blocks.filter((block) => block !== "").join("\n\n");
}
