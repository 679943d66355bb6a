// Where a name is declared, and everywhere in the project that it is written.

import type { Source, Span } from "../source/source.js";
import { declarationOf } from "./declared.js";
import { holds } from "./edits.js";
import { nameAt, operatorAt, type WrittenName, writtenNames } from "./names.js";
import type { NameTarget } from "./occurrences.js";
import type { CheckedFile, Project } from "./project.js";

/** An import's path leads to its file, and so does an alias where it is declared. */
export function definitionAt(file: CheckedFile, offset: number): Span | undefined {
  const { program, module } = file;
  const line = module.imports.find(({ span }) => holds(span, offset));
  if (line !== undefined) return line.module?.source.span(0, 0);
  if (module.baseImport && holds(module.baseImport, offset))
    return program.modules.find(({ inBase }) => inBase)?.source.span(0, 0);
  const target = (nameAt(file, offset) ?? operatorAt(file, offset))?.target;
  if (target?.kind === "local") return target.binder;
  if (target?.kind === "alias") return program.moduleOf(target.namespace)?.source.span(0, 0);
  return target && declarationOf(program, target)?.nameSpan;
}

/** Equal for two targets exactly when they are one thing, even in different programs. */
export function identityOf({ program, module }: CheckedFile, target: NameTarget): string {
  if (target.kind === "local") return `local ${target.binder.start} ${module.path}`;
  if (target.kind === "alias") return `alias ${target.alias} ${module.path}`;
  const path = declarationOf(program, target)?.span.source.path ?? (target.name.namespace.path || module.path);
  return `${target.kind} ${target.name.text} ${path}`;
}

/** The names in `file` that have this identity. */
export function namesFor(file: CheckedFile, identity: string): WrittenName[] {
  return writtenNames(file).filter(({ target }) => identityOf(file, target) === identity);
}

/** `file`, the file that declares `target`, and the files of the project among `candidates` that can name it. */
export function filesSeeing(
  project: Project,
  file: CheckedFile,
  target: NameTarget,
  candidates: readonly Source[],
): CheckedFile[] {
  const declared = declarationOf(file.program, target);
  if (declared === undefined) return [file];
  const home = declared.span.source.path;
  const importers = candidates.filter(({ path }) => declared.inBase || project.aliasesOf(home, path).length > 0);
  const paths = new Set([file.module.path, home, ...importers.map(({ path }) => path)]);
  return [...paths].flatMap((path) => project.file(path) ?? []);
}

export function referencesAt(project: Project, file: CheckedFile, offset: number): WrittenName[] {
  const target = nameAt(file, offset)?.target;
  if (target === undefined) return [];
  const identity = identityOf(file, target);
  if (target.kind === "local" || target.kind === "alias") return namesFor(file, identity);
  const files = filesSeeing(project, file, target, project.sources(target.name.text));
  return files.flatMap((other) => namesFor(other, identity));
}
