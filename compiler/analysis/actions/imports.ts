// Importing the file that declares an unknown name.

import { basename } from "pathe";
import { quoted } from "../../report/wording.js";
import type { Edit } from "../../source/diagnostic.js";
import { insertion, newlineOf } from "../../source/edits.js";
import { type Span, spanText } from "../../source/source.js";
import { parseHeader } from "../../syntax/header.js";
import { declarationOf } from "../declared.js";
import { lineAt, touches } from "../edits.js";
import { type Importable, importableFrom } from "../importable.js";
import { type WrittenName, writtenNames } from "../names.js";
import { flatOutlineOf } from "../outline.js";
import type { CheckedFile, Project } from "../project.js";
import type { Proposal } from "./proposal.js";

const MOST_CANDIDATES = 8;

/** For the first unknown name in `range`. In `A.name`, the `A` may be the alias that is missing. */
export function addImport(project: Project, file: CheckedFile, range: Span): Proposal[] {
  const { program, module } = file;
  const unknown =
    program.verdict === "error"
      ? writtenNames(file).find((name) => touches(name.span, range) && isUnknown(file, name))
      : undefined;
  if (unknown === undefined) return [];
  const text = spanText(unknown.span);
  const [first, ...rest] = text.split(".");
  const declares = ({ source }: Importable, name: string): boolean =>
    source.text.includes(name) &&
    flatOutlineOf(source).some(
      (item) => item.name === name && (item.kind === "constructor") === (unknown.target.kind === "constructor"),
    );
  const files = importableFrom(project, file);
  const aliased = files.filter((other) => rest.length > 0 && declares(other, rest.join(".")));
  const isNamesake = ({ written }: Importable): number => Number(basename(written)[0] === first[0].toLowerCase());
  const proposals = aliased
    .sort((a, b) => isNamesake(b) - isNamesake(a))
    .map((other) => importing(file, other, first, []));
  for (const other of files.filter((other) => declares(other, text))) {
    if (module.imports.some((line) => line.module?.path === other.source.path)) continue;
    const alias = freshAlias(file, other);
    const namesakes = writtenNames(file).filter((name) => spanText(name.span) === text && isUnknown(file, name));
    const qualified = namesakes.map(({ span }) => insertion(module.source, span.start, `${alias}.`));
    proposals.push(importing(file, other, alias, qualified));
  }
  return proposals.slice(0, MOST_CANDIDATES);
}

/** A name that a known alias leads to is misspelt, not missing. */
function isUnknown({ program, module }: CheckedFile, { target }: WrittenName): boolean {
  if (target.kind === "local" || target.kind === "alias") return false;
  return target.name.namespace === module.namespace && declarationOf(program, target) === undefined;
}

function importing({ module: { source } }: CheckedFile, other: Importable, alias: string, more: Edit[]): Proposal {
  const line = `import ${other.written} as ${alias}`;
  const last = parseHeader(source).imports.at(-1);
  const newline = newlineOf(source);
  const edit = last
    ? insertion(source, lineAt(source, last.span.end).end, newline + line)
    : insertion(source, 0, line + newline + newline);
  return { title: `Add ${quoted(line)}`, kind: "fix", edits: [edit, ...more] };
}

function freshAlias({ module }: CheckedFile, { written }: Importable): string {
  const stem = basename(written, ".bend").replace(/(?:^|[-_]+)(.?)/g, (_, initial: string) => initial.toUpperCase());
  let alias = stem;
  for (let suffix = 2; module.aliases.has(alias) || module.source.text.includes(`${alias}.`); suffix++)
    alias = stem + suffix;
  return alias;
}
