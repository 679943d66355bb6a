// The catalogue as text for a terminal.

import type { Entry } from "./catalogue/entry.js";
import { catalogue } from "./catalogue/index.js";

export function renderExplanation(code: string, entry: Entry): string {
  const { summary, explanation, files = {}, wrong, repaired } = entry;
  const name = entry.entry ? ` (${entry.entry})` : "";
  const listing = (title: string, text: string | undefined): string[] =>
    text === undefined ? [] : [title, text.trimEnd().replace(/^(?=.)/gm, "    ")];
  return [
    `${code}: ${summary}`,
    ...explanation.split(/\n\s*\n/).map(filled),
    ...Object.entries(files).flatMap(([path, text]) => listing(`Given ${path}:`, text)),
    ...listing(`Wrong${name}:`, wrong),
    ...listing("Repaired:", repaired),
  ].join("\n\n");
}

/** Each code with its summary, in alphabetical order. */
export function renderCodes(): string {
  const codes = [...catalogue.keys()].sort();
  const width = Math.max(...codes.map(({ length }) => length));
  return codes.map((code) => `${code.padEnd(width)}  ${catalogue.get(code)?.summary}`).join("\n");
}

/** A paragraph in lines of at most 80 columns, never broken inside quoted code. */
function filled(paragraph: string): string {
  const lines = [""];
  for (const word of paragraph.replace(/\s+/g, " ").match(/(?:`[^`]*`|\S)+/g) ?? []) {
    const line = lines[lines.length - 1];
    if (line !== "" && line.length + word.length >= 80) lines.push(word);
    else lines[lines.length - 1] = line === "" ? word : `${line} ${word}`;
  }
  return lines.join("\n");
}
