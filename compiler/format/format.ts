// A file in the one style. The result is parsed again, and is given only if it says exactly what the source said.

import { Source } from "../source/source.js";
import { type Header, type Import, parseHeader } from "../syntax/header.js";
import { tokenize } from "../syntax/lexer.js";
import { parseDeclarations } from "../syntax/parse.js";
import { isWarning, type SyntaxProblem } from "../syntax/problems.js";
import { endOf } from "../syntax/tokens.js";
import type { Declaration } from "../syntax/tree.js";
import { clearColumns } from "./columns.js";
import { type Comment, Comments, commentsOf } from "./comments.js";
import { DeclarationPrinter } from "./declarations.js";
import { builders, type Doc, render } from "./doc.js";

const { hardline, indent } = builders;

export type Formatted =
  /** `text` keeps the byte-order mark and the line endings of the source. */
  | Readonly<{ kind: "formatted"; text: string }>
  | Readonly<{ kind: "syntax-errors"; problems: readonly SyntaxProblem[] }>
  /** A fault in the formatter: its text would have had another meaning, or other comments. */
  | Readonly<{ kind: "unfaithful" }>;

type Parsed = Readonly<{
  source: Source;
  header: Header;
  declarations: readonly Declaration[];
  comments: readonly Comment[];
  problems: readonly SyntaxProblem[];
}>;

/** `path` only names the file in problems. Very deep nesting throws the host's `RangeError`. */
export function formatSource(path: string, text: string): Formatted {
  const before = parse(new Source(path, text));
  if (before.problems.length > 0) return { kind: "syntax-errors", problems: before.problems };
  const plain = print(before);
  const ended = /^[^\n]*\r\n/.test(text) ? withCrlf(plain) : plain;
  const result = text.startsWith("\uFEFF") ? `\uFEFF${ended}` : ended;
  const isFaithful = result === text || saysTheSame(before, parse(new Source(path, result)));
  return isFaithful ? { kind: "formatted", text: result } : { kind: "unfaithful" };
}

function parse(source: Source): Parsed {
  const header = parseHeader(source);
  const problems = [...header.problems];
  const declarations = [...parseDeclarations(source, header.end, (problem) => problems.push(problem))];
  const errors = problems.filter((problem) => !isWarning(problem));
  return { source, header, declarations, comments: commentsOf(source, header), problems: errors };
}

/** Each declaration is laid out by itself, so that its document is soon garbage. */
function print({ source, header, declarations, comments: all }: Parsed): string {
  const comments = new Comments(source, all);
  const printer = new DeclarationPrinter(source, comments);
  const { length } = source.text;
  const imports = header.imports.map((item) => [comments.gap(item.span.start, hardline, "kept"), importLine(item)]);
  const pieces = [render([imports, comments.endOfLine(declarations[0]?.start ?? length)])];
  for (const [index, node] of declarations.entries()) {
    if (node.kind === "unreadable") continue;
    const doc: Doc = [
      comments.gap(node.start, hardline, "always"),
      printer.declaration(node),
      indent(comments.tail(node.start, node.end, declarations[index + 1]?.start ?? length)),
    ];
    pieces.push(clearColumns(render(doc)));
  }
  pieces.push(render(comments.closing(length, declarations.length > 0 ? "always" : "kept")));
  const text = pieces.join("").trimStart();
  return text === "" ? "" : `${text}\n`;
}

function importLine(item: Import): string {
  return item.kind === "base" ? "import Base" : `import ${item.path} as ${item.alias}`;
}

/** A line break inside quotes is part of a value, so only those between tokens change. */
function withCrlf(text: string): string {
  const quoted = tokenize(text, parseHeader(new Source("", text)).end, text.length).filter(({ image }) =>
    image.includes("\n"),
  );
  const pieces: string[] = [];
  let at = 0;
  for (const token of quoted) {
    pieces.push(text.slice(at, token.startOffset).replaceAll("\n", "\r\n"), token.image);
    at = endOf(token);
  }
  return pieces.join("") + text.slice(at).replaceAll("\n", "\r\n");
}

function saysTheSame(before: Parsed, after: Parsed): boolean {
  const words = ({ header, comments }: Parsed): string[] => [
    ...header.imports.map(importLine),
    ...comments.map(({ text }) => text),
  ];
  return (
    after.problems.length === 0 &&
    isSame(words(before), words(after)) &&
    isSame(before.declarations, after.declarations)
  );
}

const offsetKeys = new Set(["start", "end", "at", "signEnd"]);

/** Whether two trees are equal but for their offsets. */
function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return false;
  if (Array.isArray(a))
    return Array.isArray(b) && a.length === b.length && a.every((item, index) => isSame(item, b[index]));
  return Object.entries(a).every(([key, value]) => offsetKeys.has(key) || isSame(value, Reflect.get(b, key)));
}
