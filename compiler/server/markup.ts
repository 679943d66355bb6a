// Code and comments as the client shows them. What the user wrote stays text, whatever Markdown would make of it.

import { type MarkupContent, MarkupKind } from "vscode-languageserver";

/** `formats` are those that the client takes, the one it prefers first. */
export function markup(
  formats: readonly MarkupKind[] | undefined,
  code: readonly string[],
  prose: readonly string[],
): MarkupContent {
  if (formats?.[0] !== MarkupKind.Markdown)
    return { kind: MarkupKind.PlainText, value: [...code, ...prose].join("\n\n") };
  return { kind: MarkupKind.Markdown, value: [...code.map(fenced), ...prose.map(escaped)].join("\n\n") };
}

function fenced(code: string): string {
  let fence = "```";
  while (code.includes(fence)) fence += "`";
  return `${fence}bend\n${code}\n${fence}`;
}

/** A pair of single backticks still marks code, as it does in comments. */
function escaped(prose: string): string {
  const special = /((?<!`)`[^`\n]+`(?!`))|[\\`*[\]<>&~|]|\b_|_\b|^[#=+-]/gm;
  return prose.replace(special, (found, code) => code ?? `\\${found}`);
}
