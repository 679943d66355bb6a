// Guesses at what the user left out, for hints. Bend itself infers none of this.

import type { Parameter } from "../../core/declarations.js";
import { root } from "../../core/names.js";
import type { Term } from "../../core/terms.js";
import { subterms } from "../../core/traverse.js";
import { callOf, type Value } from "../../kernel/values.js";
import { literalType } from "./literals.js";
import { isWritable, type Scene } from "./scene.js";

/** The likely type of a term that infers none. */
export function guessType(scene: Scene, term: Term, depth = 0): string | undefined {
  const type = evidentType(scene, term);
  if (type !== undefined) return scene.show(type);
  if (term.kind !== "constructor" || term.name.namespace !== root || depth > 8) return undefined;
  const [first, second] = term.fields.map((field, at) =>
    at === 0 || term.name.text === "Tuple" ? guessType(scene, field, depth + 1) : undefined,
  );
  const operand = first?.includes(" ") ? `(${first})` : first;
  if (operand === undefined) return undefined;
  if (term.name.text === "Con") return `List<${operand}>`;
  if (term.name.text === "Some") return `Maybe<${operand}>`;
  return second && `${operand} & ${second}`;
}

/** The type of a variable, a literal, an annotation, a whole call, or a constructor of a type without parameters. */
export function evidentType(scene: Scene, term: Term): Value | undefined {
  if (term.kind === "variable") return scene.locals.at(-1 - term.index)?.type;
  if (term.kind === "annotation") return scene.evaluate(term.type);
  const [callee, args] = term.kind === "call" ? [term.callee, term.args] : [term, []];
  if (callee.kind === "global") {
    const global = scene.book.global(callee.name);
    let type = global && global.kind !== "datatype" ? scene.evaluate(global.type) : undefined;
    for (const arg of args) {
      const head = type && scene.whnf(type);
      type = head?.kind === "functionType" ? head.codomain(scene.evaluate(arg)) : undefined;
    }
    return type;
  }
  const literal = literalType(term);
  const owner = term.kind === "constructor" ? scene.book.constructorNamed(term.name)?.datatype : undefined;
  const name = literal === undefined ? owner : root.name(literal);
  const isPlain = name !== undefined && scene.book.global(name) && scene.parameters(name).length === 0;
  return isPlain ? callOf(scene.evaluator.definitions.get(name), []) : undefined;
}

/** The arguments for the `omitted` parameters, read off the types of those that were given. */
export function guessErased(
  scene: Scene,
  parameters: readonly Parameter[],
  omitted: readonly number[],
  args: readonly Term[],
): string[] | undefined {
  const solved = new Map<number, Term>();
  const match = (pattern: Term, actual: Term, depth: number): void => {
    if (pattern.kind === "variable") {
      if (!solved.has(depth - 1 - pattern.index)) solved.set(depth - 1 - pattern.index, actual);
      return;
    }
    const [patterns, actuals] = [subterms(pattern), subterms(actual)];
    const head = (term: Term): unknown => (term.kind === "call" ? head(term.callee) : "name" in term && term.name);
    const binds = pattern.kind === "lambda" || pattern.kind === "functionType";
    if (binds || pattern.kind !== actual.kind || head(pattern) !== head(actual)) return;
    if (patterns.length !== actuals.length) return;
    for (const [at, part] of patterns.entries()) match(part, actuals[at], depth);
  };
  const given = [...parameters.keys()].filter((at) => !omitted.includes(at));
  for (const [at, position] of given.entries()) {
    const type = evidentType(scene, args[at]);
    for (const actual of type ? [scene.folded(type), scene.reduced(type)] : []) {
      if (actual) match(parameters[position].type, actual, position);
    }
  }
  const texts = omitted.map((position) => scene.print(solved.get(position)));
  return texts.every(isWritable) ? texts : undefined;
}
