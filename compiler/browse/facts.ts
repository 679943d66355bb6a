// What there is to say of a file or a definition, whether in the terminal, in JSON or on a page.

import { commentOf, declarationOf } from "../analysis/declared.js";
import { unwritablePart } from "../analysis/importable.js";
import { occurrencesIn } from "../analysis/occurrences.js";
import type { Namespace } from "../core/names.js";
import { WORD_RULE } from "../report/loading.js";
import { listed, quoted } from "../report/wording.js";
import { spanText } from "../source/source.js";
import type { Definition, File, Passage } from "./catalogue.js";
import { MOST_CAUSES } from "./standing.js";

const IMPORT_BASE = "import Base";

/** The keyword that declares it. */
export function keywordOf({ declaration: { kind } }: Definition): "def" | "law" | "type" {
  return kind === "datatype" ? "type" : kind;
}

/** Names a file among all packages, and not by where they lie on this machine. */
export function labelOf({ package: { kind, name }, path }: File): string {
  return kind === "project" ? path : `${name}/${path}`;
}

/** A name that `show` never finds ambiguous. */
export function qualifiedName({ file, name }: Definition): string {
  return `${labelOf(file)}:${name}`;
}

export function linesOf({ declaration: { span } }: Passage): { line: number; endLine: number } {
  return { line: span.source.position(span.start).line, endLine: span.source.position(span.end - 1).line };
}

export function sourceOf({ declaration }: Passage): string {
  return spanText(declaration.span).replaceAll("\r\n", "\n");
}

/** A law with no comment has that of its fill. */
export function docOf({ declaration, fills }: Definition): string {
  return commentOf(declaration) || (fills.length > 0 ? commentOf(fills[0].declaration) : "");
}

/** The comment that opens a file, unless it belongs to the first declaration. */
export function headerOf({ module: { source, declarations } }: File): string {
  const lines: string[] = [];
  while (source.lineText(lines.length + 1).startsWith("#") && lines.length < source.lineCount) {
    lines.push(source.lineText(lines.length + 1).replace(/^#+ ?/, ""));
  }
  const isAttached = declarations.length > 0 && source.position(declarations[0].span.start).line === lines.length + 1;
  return isAttached ? "" : lines.join("\n").trim();
}

/** The line that imports a file, from the top of the project, under the alias that it already goes by if any. */
export function importLineOf(file: File): string | undefined {
  if (file.package.kind === "base") return IMPORT_BASE;
  const [alias = aliasFor(file.path)] = file.aliases;
  const path = importPathOf(file);
  return unwritablePart(path) === undefined ? `import ${path} as ${alias}` : undefined;
}

/** A file's import line, or why it can have none. */
export function howToImport(file: File): string {
  return (
    importLineOf(file) ?? `rename ${quoted(unwritablePart(importPathOf(file)) ?? "")} first: in an import, ${WORD_RULE}`
  );
}

function importPathOf(file: File): string {
  const isNear = file.package.kind === "project" && !file.path.startsWith("../");
  return `${isNear ? "./" : ""}${labelOf(file)}`;
}

function aliasFor(path: string): string {
  const words = path.slice(path.lastIndexOf("/") + 1, -".bend".length).match(/[A-Za-z][A-Za-z0-9]*/g) ?? ["M"];
  return words.map((word) => word[0].toUpperCase() + word.slice(1)).join("");
}

/** The import lines that a passage needs, as its file has them. */
export function importsOf({ file: { program, module }, declaration }: Passage): string[] {
  if (module.inBase) return [];
  const needed = new Set<string | Namespace>();
  let needsBase = false;
  for (const { target, implicit } of occurrencesIn(program, module, declaration.span)) {
    if (target.kind === "alias") needed.add(target.alias);
    else if (target.kind !== "local") {
      // Sugar can name an imported global with no alias in sight.
      if (implicit) needed.add(target.name.namespace);
      needsBase ||= declarationOf(program, target)?.inBase === true;
    }
  }
  // A literal needs Base with no name in sight.
  needsBase ||= program.mentions(declaration).some((name) => program.book.global(name)?.inBase);
  const lines = module.imports
    .filter((line) => needed.has(line.alias) || (line.module !== undefined && needed.has(line.module.namespace)))
    .map(({ path, alias }) => `import ${path} as ${alias}`);
  return needsBase ? [IMPORT_BASE, ...lines] : lines;
}

/** Why a definition has its status. `mention` writes the name of another. */
export function reasonFor(definition: Definition, mention: (cause: Definition) => string): string {
  const { status, causes } = definition.standing;
  if (status === "proved") return "the kernel accepts it and all that it rests on";
  if (status === "built-in") return "Base declares it, and the runtime provides it";
  const names = causes.filter((cause) => cause !== definition).map(mention);
  const others = listed(causes.length === MOST_CAUSES ? [...names, "perhaps more"] : names, "and", MOST_CAUSES + 1);
  const kind = { trusted: "promise", open: "open claim", failing: "rejected definition" }[status];
  const inherited = `rests on the ${kind}${names.length > 1 ? "s" : ""} ${others}`;
  if (names.length > 0 && names.length === causes.length) return `it ${inherited}`;
  return `${ownFlaw(definition)}${names.length > 0 ? `, and it ${inherited}` : ""}`;
}

function ownFlaw({ standing, declaration, fills }: Definition): string {
  if (standing.status === "failing") return "it has an error";
  if (standing.status === "open") {
    return declaration.kind === "law" && fills.length === 0 ? "nothing fills this law" : "it holds a ?TODO";
  }
  const isUnsafe = [declaration, ...fills.map((fill) => fill.declaration)].some(
    (part) => "body" in part && part.body.unsafe,
  );
  return `it is a promise, being ${isUnsafe ? "marked @unsafe" : "foreign code"}`;
}

export function statusWords({ standing: { status } }: Definition): string {
  return status === "trusted" ? "taken on trust" : status.replace("-", " ");
}
