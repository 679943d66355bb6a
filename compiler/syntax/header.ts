// The import lines at the top of a file (`import.header`). They are read by lines, since paths are not tokens.

import type { Source, Span } from "../source/source.js";
import type { SyntaxProblem } from "./problems.js";

export type Import =
  | Readonly<{ kind: "base"; span: Span }>
  | Readonly<{ kind: "file"; span: Span; path: string; pathSpan: Span; alias: string; aliasSpan: Span }>;

/** `end` is the offset of the first line that is not part of the header. */
export type Header = Readonly<{ imports: Import[]; problems: SyntaxProblem[]; end: number }>;

const skippedLine = /[ \t\r]*(?:#[^\n]*)?(?:\n|$)/y;
const importLine = /([ \t\r]*)(import(?![\w.])[^\n]*)\n?/y;
const baseImport = /^import\s+Base(?=\s*$|\s+#)/;
const fileImport = /^(import\s+)(\S+)\s+as\s+([A-Za-z_]\w*)(?=\s*(?:#|$))/;

export function parseHeader(source: Source): Header {
  const { text } = source;
  const imports: Import[] = [];
  const problems: SyntaxProblem[] = [];
  const aliases = new Map<string, Span>();
  let end = 0;
  while (end < text.length) {
    const skipped = matchAt(skippedLine, text, end);
    if (skipped !== null) {
      end += skipped[0].length;
      continue;
    }
    const line = matchAt(importLine, text, end);
    if (line === null) break;
    const start = end + line[1].length;
    end += line[0].length;
    const item = parseImport(source, start, line[2]);
    const first = item?.kind === "file" ? aliases.get(item.alias) : undefined;
    if (item === undefined) {
      problems.push({ code: "bad-import", span: source.span(start, start + line[2].trimEnd().length) });
    } else if (item.kind === "file" && first !== undefined) {
      problems.push({ code: "duplicate-alias", span: item.aliasSpan, alias: item.alias, first }); // import.alias
    } else {
      if (item.kind === "file") aliases.set(item.alias, item.aliasSpan);
      imports.push(item);
    }
  }
  return { imports, problems, end };
}

function parseImport(source: Source, start: number, line: string): Import | undefined {
  const base = baseImport.exec(line);
  if (base !== null) return { kind: "base", span: source.span(start, start + base[0].length) };
  const file = fileImport.exec(line);
  if (file === null) return undefined;
  const [whole, keyword, path, alias] = file;
  const pathStart = start + keyword.length;
  const end = start + whole.length;
  return {
    kind: "file",
    span: source.span(start, end),
    path,
    pathSpan: source.span(pathStart, pathStart + path.length),
    alias,
    aliasSpan: source.span(end - alias.length, end),
  };
}

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}
