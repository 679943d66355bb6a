// What a name on the command line stands for.

import { distance } from "fastest-levenshtein";
import { resolve } from "pathe";
import type { Catalogue, Definition, File } from "./catalogue.js";
import { labelOf } from "./facts.js";

const MOST_SUGGESTIONS = 5;

/** Whether the text means this name in this file. */
type Reading = (file: File, name: string) => boolean;

/** The definitions under the first reading of `text` that has any. Several mean that it is ambiguous. */
export function lookUp(catalogue: Catalogue, text: string): Definition[] {
  // Base is there to be looked up even if nothing imports it, and then it gives way.
  const importsBase = catalogue.files.some(({ module }) => module.baseImport !== undefined);
  const named = catalogue.definitions.filter((definition) => namesOf(definition).some((name) => text.endsWith(name)));
  const groups = importsBase ? [named] : [named.filter(({ file }) => !file.module.inBase), named];
  for (const reading of readingsOf(catalogue, text)) {
    for (const group of groups) {
      const direct = group.filter(({ file, name, fills }) => [{ file }, ...fills].some((at) => reading(at.file, name)));
      if (direct.length > 0) return direct;
      const types = group.filter((definition) => namesOf(definition).some((name) => reading(definition.file, name)));
      if (types.length > 0) return types;
    }
  }
  return [];
}

/** A bare name, an entry file's alias, any alias, a file by its whole label or path, and a file by the end of it. */
function readingsOf(catalogue: Catalogue, text: string): Reading[] {
  const qualified = (test: (file: File, qualifier: string) => boolean): Reading => {
    return (file, name) =>
      (text.endsWith(`.${name}`) || text.endsWith(`:${name}`)) && test(file, text.slice(0, -name.length - 1));
  };
  const asPath = (qualifier: string): string => `${qualifier.replace(/\.bend$/, "")}.bend`;
  const entryImports = catalogue.entries.flatMap(({ program, isStub }) => (isStub ? [] : program.entry.imports));
  return [
    (_, name) => name === text,
    qualified((file, alias) =>
      entryImports.some((line) => line.alias === alias && line.module?.path === file.module.path),
    ),
    qualified((file, alias) => file.aliases.has(alias)),
    qualified((file, path) => labelOf(file) === asPath(path)),
    qualified((file, path) => file.module.path === resolve(asPath(path))),
    qualified((file, path) => labelOf(file).endsWith(`/${asPath(path)}`) || file.package.name === path),
  ];
}

/** Its own name, and those of its constructors. */
export function namesOf({ name, declaration }: Definition): string[] {
  return declaration.kind === "datatype" ? [name, ...declaration.constructors.map(({ name }) => name.text)] : [name];
}

/** The definitions whose names are nearest to `text`, which may have a qualifier too many or too few. */
export function nearestTo(catalogue: Catalogue, text: string): Definition[] {
  const wanted = text.toLowerCase();
  const lastWord = (name: string): string => name.slice(name.search(/[^.:]*$/));
  const wantedWord = lastWord(wanted);
  const cost = (name: string): number =>
    Math.min(distance(wanted, name), distance(wantedWord, lastWord(name)) + 1.5, name.includes(wanted) ? 2 : Infinity);
  const costs = catalogue.definitions.map((definition) => {
    return { definition, cost: Math.min(...namesOf(definition).map((name) => cost(name.toLowerCase()))) };
  });
  const near = costs.filter(({ cost }) => cost <= Math.max(2, wanted.length / 3)).sort((a, b) => a.cost - b.cost);
  const best = near.filter(({ cost }) => cost <= near[0].cost + 1);
  return best.slice(0, MOST_SUGGESTIONS).map(({ definition }) => definition);
}
