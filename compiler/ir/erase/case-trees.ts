// Erasure of lambdas and matchers that have their arguments: a def's tree, or the body of a closure.

import type { Name } from "../../core/names.js";
import type { Derivation } from "../../kernel/derivation.js";
import type { Local } from "../../kernel/values.js";
import { Builder } from "../builder.js";
import { equalExpressions } from "../equality.js";
import { type Expression, newVariable, type Variable } from "../expressions.js";
import { type Type, type TypeParameter, UNKNOWN } from "../types.js";
import { writeBranches } from "./branches.js";
import { type Decision, Decisions, type Row } from "./decisions.js";
import { Place } from "./places.js";
import type { TermEraser } from "./terms.js";

/** An argument that no lambda has taken yet. It has no place if it is erased. */
export type Argument = Readonly<{ place: Place | undefined; typeParameter?: TypeParameter }>;
type Pending = Readonly<{ first: Argument; rest: Pending }> | undefined;

const prepend = (args: readonly Argument[], rest: Pending): Pending =>
  args.reduceRight((list: Pending, first) => ({ first, rest: list }), rest);

/** Copies of a row differ only if types do, so a few versions are enough to compare with. */
const VERSIONS_COMPARED = 4;

export class CaseTree {
  private readonly decisions = new Decisions();
  /** By where they start in the source. */
  private readonly rows = new Map<number, Row[]>();
  /** The parameters of the row being erased. */
  private used = new Map<Place, Variable>();

  constructor(private readonly terms: TermEraser) {}

  erase(tree: Derivation, args: readonly Argument[]): Expression {
    return writeBranches(this.decide(tree, prepend(args, undefined)));
  }

  /** The variable for a place of this tree, in the row being erased. */
  use(place: Place, name: string, type: () => Type): Variable {
    if (place.origin.kind === "argument") return place.origin.variable;
    let variable = this.used.get(place);
    // What is used once reads best where it is used, as a temporary.
    if (variable !== undefined) variable.name = name;
    else {
      variable = newVariable("", type());
      this.used.set(place, variable);
    }
    return variable;
  }

  private decide(derivation: Derivation, pending: Pending): Decision {
    const { term, parts } = derivation;
    if (pending === undefined) return this.leaf(derivation, pending);
    const { place, typeParameter } = pending.first;
    switch (term.kind) {
      case "annotation":
        return this.decide(parts[1], pending);
      case "lambda": {
        const local = parts[0].context as Local;
        if (typeParameter) this.terms.representations.standFor(local.value, typeParameter);
        place?.suggestName(term.binder.name);
        this.terms.scope[local.level] = place && { place, tree: this };
        return this.decide(parts[0], pending.rest);
      }
      case "matcher":
        return this.split(derivation, place as Place, pending);
      case "emptyMatcher":
        return this.row(derivation, () => ({ kind: "unreachable", span: term.span }));
      default:
        return this.leaf(derivation, pending);
    }
  }

  /** Takes a chain of matchers on one place at once. */
  private split(start: Derivation, place: Place, pending: NonNullable<Pending>): Decision {
    const { representations, opened } = this.terms;
    const arms = new Map<Name, Decision>();
    let next: Derivation | undefined = start;
    let datatype!: Name;
    for (; next?.term.kind === "matcher"; next = next.parts[1]) {
      const { name, scrutinee } = next.term;
      const member = representations.constructorNamed(name);
      datatype = member.datatype;
      const fields = place.open(member, representations.of(datatype)).map((field) => ({ place: field }));
      if (scrutinee) place.suggestName(scrutinee.name);
      place.known = name;
      opened.push(name, { place, tree: this });
      arms.set(name, this.decide(next.parts[0], prepend(fields, pending.rest)));
      opened.pop(name);
      place.known = undefined;
    }
    const otherwise = next && this.decide(next, pending);
    return this.decisions.split({ span: start.term.span, place }, representations.of(datatype), arms, otherwise);
  }

  private leaf(derivation: Derivation, pending: Pending): Decision {
    return this.row(derivation, () => {
      const build = new Builder(derivation.term.span);
      let body = this.terms.erase(derivation);
      for (let rest = pending; rest !== undefined; rest = rest.rest) {
        const { place } = rest.first;
        if (place)
          body = build.apply(
            body,
            this.use(place, "", () => UNKNOWN),
          );
      }
      return body;
    });
  }

  private row({ term: { span } }: Derivation, erase: () => Expression): Decision {
    this.used = new Map();
    const body = erase();
    const parameters = [...this.used.values()];
    const versions = this.rows.get(span.start) ?? [];
    let row = versions.find((other) => equalExpressions(other.body, body, other.parameters, parameters));
    if (row === undefined) {
      row = { parameters, body };
      this.rows.set(span.start, [row, ...versions].slice(0, VERSIONS_COMPARED));
    }
    return this.decisions.row(row, [...this.used.keys()], span);
  }
}

export function argumentPlace(variable: Variable): Place {
  return new Place({ kind: "argument", variable });
}
