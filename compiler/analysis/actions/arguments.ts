// Filling the holes among a call's arguments that the other arguments or the goal fix. The call is walked as the
// kernel would check it, but each comparison of two types becomes a matching problem.

import { type Name, root } from "../../core/names.js";
import type { HoleTerm, Term } from "../../core/terms.js";
import { mapSubterms, subterms } from "../../core/traverse.js";
import type { Derivation } from "../../kernel/derivation.js";
import { fieldTypes } from "../../kernel/fields.js";
import { bind } from "../../kernel/judgement.js";
import { apply, REFL, type Value } from "../../kernel/values.js";
import { isWritable } from "../../report/typing/scene.js";
import { View } from "../../report/view.js";
import { listed, quoted } from "../../report/wording.js";
import { type Recording, recordAt } from "../derivations.js";
import { holds } from "../edits.js";
import type { CheckedFile } from "../project.js";
import { Matching, READINGS, type Reading } from "./matching.js";
import type { Proposal } from "./proposal.js";

const LITERAL_TYPES = { nat: "Nat", u32: "U32", f32: "F32", string: "String" };
const MOST_CALLS = 3;

/** One proposal for each call round `offset`, outermost first, since nested calls fix one another's holes. */
export function fillArguments(file: CheckedFile, recording: Recording, offset: number): Proposal[] {
  const calls = recording.steps.filter(({ term }) => takesArguments(term) && holds(term.span, offset));
  const chosen = calls.length > MOST_CALLS ? [calls[0], ...calls.slice(1 - MOST_CALLS)] : calls;
  return chosen.flatMap(({ term: { span } }) => {
    // The arguments that the holes make fail are needed as they were written.
    const whole = recordAt(file, span);
    const step = whole?.steps.find(({ term }) => takesArguments(term) && term.span === span);
    if (whole === undefined || step === undefined) return [];
    const [parent] = whole.ancestors(step);
    const rewrite = parent?.term.kind === "rewrite" && parent.term.evidence.span === span ? parent : undefined;
    const proposals = READINGS.flatMap((reading) => fillCall(whole.view(step.context), step, rewrite, reading) ?? []);
    // A lemma can rewrite more than one part of a goal, so there the choice is the user's.
    if (rewrite) return proposals;
    const [first, second] = proposals.sort((a, b) => b.edits.length - a.edits.length);
    return first ? { ...first, otherwise: second?.title === first.title ? undefined : second } : [];
  });
}

function takesArguments(term: Term): boolean {
  return term.kind === "call" || (term.kind === "constructor" && term.rebuilds === undefined);
}

function fillCall(
  view: View,
  { term: written, goal }: Derivation,
  rewrite: Derivation | undefined,
  reading: Reading,
): Proposal | undefined {
  // Two holes may share a name, so each is named anew, by its place.
  const holes = new Map<string, HoleTerm>();
  const fill = (term: Term): Term => {
    if (term.kind !== "hole") return mapSubterms(term, (subterm, passed) => (passed > 0 ? subterm : fill(subterm)));
    const name = `${term.span.start}`;
    holes.set(name, term);
    return matching.solutions.get(name) ?? { ...term, name };
  };
  const matching = new Matching(view, holes, reading);
  for (let solved = -1; solved < matching.solutions.size; ) {
    solved = matching.solutions.size;
    const term = fill(written);
    if (holes.size === solved) break;
    view.attempt(() => constrain(matching, view, term, goal));
    // The goal of a rewrite says less than the arguments do, so it is asked last.
    if (rewrite && matching.solutions.size === solved)
      view.attempt(() => constrainEvidence(matching, view, term, rewrite));
  }

  const fills = [...holes].flatMap(([name, hole]) => {
    const solution = matching.solutions.get(name);
    const forms = solution ? [view.print(solution), view.print(view.reduced(view.evaluate(solution)))] : [];
    const text = forms.find(isWritable);
    return text === undefined ? [] : [{ span: hole.span, text, name: quoted(`?${hole.name}`) }];
  });
  if (fills.length === 0) return undefined;
  const title = `Fill ${listed(fills.map(({ name }) => name))} with ${listed(fills.map(({ text }) => quoted(text)))}`;
  return { title, kind: "fix", edits: fills.map(({ span, text }) => ({ span, text })), focus: written.span };
}

/** Matches the type of `term` against `expected`, after doing the same for its parts. */
function constrain(matching: Matching, view: View, term: Term, expected: Value | undefined): void {
  const shape = expected && view.whnf(expected);
  if (term.kind === "refl" && shape?.kind === "equation") {
    matching.match(shape.left, shape.right);
  } else if (term.kind === "lambda" && shape?.kind === "functionType") {
    const local = bind(view.context, term.binder, term.binder.quantity, shape.domain);
    constrain(matching, new View(view.evaluator, local, view.spell), term.body, shape.codomain(local.value));
  } else if (term.kind === "constructor" && shape?.kind === "datatype") {
    const declared = view.book.constructorNamed(term.name);
    if (declared?.datatype !== shape.name || declared.fields.length !== term.fields.length) return;
    const values = term.fields.map((field) => view.evaluate(field));
    const types = fieldTypes(view.evaluator, declared, shape, values);
    for (const [index, field] of term.fields.entries()) constrain(matching, view, field, types[index]);
  } else {
    const type = typeOf(matching, view, term);
    if (type !== undefined && expected !== undefined) matching.match(expected, type);
  }
}

/** A side of a rewrite's equation must occur in the goal: where the motive says, or else where it first can. */
function constrainEvidence(matching: Matching, view: View, evidence: Term, { term, goal }: Derivation): void {
  if (term.kind !== "rewrite" || goal === undefined) return;
  const type = typeOf(matching, view, evidence);
  const equation = type && view.whnf(type);
  if (equation?.kind !== "equation") return;
  const known = matching.solutions.size;
  matching.match(apply(view.evaluate(term.motive), [equation.right, REFL]), goal);
  // A side that is a bare hole would occur everywhere.
  for (const side of [equation.right, equation.left].filter((value) => view.expose(value).kind !== "hole")) {
    const places = [(matching.reading === "written" ? view.folded(goal) : view.reduced(goal)) ?? []].flat();
    for (const place of places) {
      if (matching.solutions.size > known) return;
      matching.matchWhole(side, view.evaluate(place));
      if (!("binder" in place)) places.push(...subterms(place));
    }
  }
}

function typeOf(matching: Matching, view: View, term: Term): Value | undefined {
  const plain = (name: Name | undefined): Value | undefined => {
    const datatype = name && view.book.global(name);
    if (datatype?.kind !== "datatype" || datatype.parameters.length > 0) return undefined;
    return { kind: "datatype", name: datatype.name, args: [], excluded: [] };
  };
  switch (term.kind) {
    case "variable":
      return view.locals[view.locals.length - 1 - term.index].type;
    case "global": {
      const global = view.book.global(term.name);
      if (global?.kind !== "datatype") return global && view.evaluator.evaluate(global.type, undefined);
      return global.parameters.length === 0 ? view.evaluator.evaluate(global.sort, undefined) : undefined;
    }
    case "annotation":
      return view.evaluate(term.type);
    case "constructor":
      return plain(view.book.constructorNamed(term.name)?.datatype);
    case "nat":
    case "u32":
    case "f32":
    case "string":
      return plain(root.name(LITERAL_TYPES[term.kind]));
    case "call":
      return term.args.reduce(
        (type, argument) => {
          const shape = type && view.whnf(type);
          if (shape?.kind !== "functionType") return undefined;
          constrain(matching, view, argument, shape.domain);
          return shape.codomain(view.evaluate(argument));
        },
        typeOf(matching, view, term.callee),
      );
    default:
      return undefined;
  }
}
