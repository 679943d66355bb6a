// Renaming across files. The edits are tried first, and refused unless every name still stands for what it did.

import { basename } from "pathe";
import { diagnose } from "../report/describe.js";
import { quoted } from "../report/wording.js";
import type { Edit } from "../source/diagnostic.js";
import { spanText } from "../source/source.js";
import { keywords } from "../syntax/tokens.js";
import { declarationOf, moduleHolding } from "./declared.js";
import { nameAt, type WrittenName, writtenNames } from "./names.js";
import type { CheckedFile, Project } from "./project.js";
import { filesSeeing, identityOf, namesFor } from "./references.js";

/** Its message says why, for the user. */
export class RenameRefused extends Error {}

const WORD = /^[A-Za-z_]\w*$/;

/** The name at `offset`, if there is one. */
export function renamable(project: Project, file: CheckedFile, offset: number): WrittenName | undefined {
  const name = nameAt(file, offset);
  if (name === undefined) return undefined;
  const { target, span } = name;
  const declared = declarationOf(file.program, target);
  const text = quoted(spanText(span));
  if ("name" in target && target.kind !== "local" && !declared) throw new RenameRefused(`${text} is not defined`);
  const home = declared ? moduleHolding(file.program, declared) : file.module;
  if (home.inBase) throw new RenameRefused(`${text} belongs to Base, so it cannot be renamed`);
  if (home.package !== undefined || isInstalled(project, home.path)) {
    throw new RenameRefused(`${text} belongs to a package, so it cannot be renamed`);
  }
  return name;
}

export function renameAt(project: Project, file: CheckedFile, offset: number, text: string): Edit[] | undefined {
  const target = renamable(project, file, offset)?.target;
  if (target === undefined) return undefined;
  const isGlobal = target.kind === "global" || target.kind === "constructor";
  if (!(isGlobal ? text.split(".") : [text]).every((word) => WORD.test(word)) || keywords.has(text) || text === "_") {
    throw new RenameRefused(`${quoted(text)} cannot be used as this name`);
  }
  const identity = identityOf(file, target);
  const files = filesSeeing(project, file, target, isGlobal ? project.sources() : []);
  const names = files.flatMap((other) => namesFor(other, identity));
  const doubtful = names.find(mayBeAnother);
  if (doubtful !== undefined) {
    const { source, start } = doubtful.span;
    const place = `${basename(source.path)}:${source.position(start).line}`;
    throw new RenameRefused(`the name at ${place} is in a declaration that has an error: mend that first`);
  }
  const edits = names.map(({ span }) => ({ span, text }));
  for (const before of files) requireSameMeaning(before, project.trial(before.module.path, edits), text);
  return edits;
}

/** A package's file that is open by itself is an entry, which belongs to no package. */
function isInstalled({ host }: Project, path: string): boolean {
  const homes = [host.stdlib, host.bendLib].flatMap((folder) => host.realPath(folder) ?? []);
  return path.includes("/bend_packages/") || homes.some((folder) => path.startsWith(`${folder}/`));
}

/** In text that was not resolved, a plain word may stand for a variable that no one has seen declared. */
function mayBeAnother({ guessed, target, span }: WrittenName): boolean {
  if (!guessed || target.kind === "alias" || target.kind === "constructor") return false;
  const { text } = span.source;
  const isPlainWord = text[span.start - 1] !== "." && /^[a-z_]\w*$/.test(spanText(span)) && text[span.end] !== "(";
  return target.kind === "local" || isPlainWord;
}

function requireSameMeaning(before: CheckedFile, after: CheckedFile, text: string): void {
  const errorsOf = ({ program }: CheckedFile) => diagnose(program).filter(({ severity }) => severity === "error");
  const [known, errors] = [errorsOf(before), errorsOf(after)];
  if (errors.length > known.length) {
    const added = errors.find(({ code }, at) => code !== known[at]?.code) ?? errors[0];
    throw new RenameRefused(`renaming to ${quoted(text)} would cause an error: ${added.message.split("\n")[0]}`);
  }
  if (sharing(before) !== sharing(after)) {
    throw new RenameRefused(`${quoted(text)} would clash with another name in ${basename(before.module.path)}`);
  }
}

/** For each written name, the first that stands for the same thing, and the file that declares it. */
function sharing(file: CheckedFile): string {
  const firsts = new Map<string, number>();
  const rows = writtenNames(file).map(({ target }, index) => {
    const identity = identityOf(file, target);
    if (!firsts.has(identity)) firsts.set(identity, index);
    return `${firsts.get(identity)} ${target.kind} ${declarationOf(file.program, target)?.span.source.path}`;
  });
  return rows.join("\n");
}
