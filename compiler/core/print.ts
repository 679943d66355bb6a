// Core terms as Bend text, by `print.*` of the specification. The text parses back to the same term, so a binder that
// would capture a name is renamed. Only a variable that its context hides (`x^0`) has no spelling in source.

import type { Book } from "./book.js";
import { literalNames, type Name, root } from "./names.js";
import { isConstructor, literalText, unchain } from "./print-literals.js";
import type { Binder, CallTerm, ConstructorTerm, DatatypeTerm, FunctionTypeTerm, Quantity, Term } from "./terms.js";
import { mapSubterms } from "./traverse.js";

export type PrintOptions = Readonly<{
  /** The names of the term's free variables, outermost first. */
  scope?: readonly string[];
  /** How the reader spells a global, such as through an import's alias. Its bare text by default. */
  spell?: (name: Name) => string;
  /** With a book, types take their short forms: `A -> B`, `A & B`, `{a != b : T}`, `List<A>`, `+List<A>`. */
  book?: Book;
  /** In a program's result an array is its cells (`print.array`), which would parse back as a list. */
  isResult?: boolean;
  /** `F32.show` of the float with these bits. */
  showFloat?: (bits: number) => string;
}>;

export type Place = Readonly<{ start: number; end: number }>;

/** `places` lacks a subterm that has no text of its own, such as the tail of a list. */
export type Layout = Readonly<{ text: string; places: ReadonlyMap<Term, Place> }>;

export const SIGNS: Readonly<Record<Quantity, string>> = { erased: "-", affine: "", reusable: "+" };

export function printTerm(term: Term, options: PrintOptions = {}): string {
  const printer = new Printer(options);
  printer.write(term);
  return printer.text;
}

export function layOutTerm(term: Term, options: PrintOptions = {}): Layout {
  const places = new Map<Term, Place>();
  const printer = new Printer(options, places);
  printer.write(term);
  return { text: printer.text, places };
}

/** How tightly a form holds together. It is parenthesised in a position that asks for more. */
const Level = { Body: 0, Argument: 1, Arrow: 2, Pair: 3, Cons: 4, Atom: 5 } as const;
type Level = (typeof Level)[keyof typeof Level];

/** A term's outermost layer: text, subterms with the level of their position, and steps that open a scope. */
type Piece = string | readonly [Term, Level] | (() => void);
type Form = readonly [Level, ...Piece[]];

const TYPE_OPERATORS = new Map([
  [root.name("Pair"), " & "],
  [root.name("Or"), " | "],
]);

class Printer {
  text = "";
  private readonly scope: string[];
  private readonly spell: (name: Name) => string;
  private readonly book: Book | undefined;
  private readonly isResult: boolean;
  private readonly showFloat: PrintOptions["showFloat"];

  constructor(
    { scope = [], spell = (name) => name.text, book, isResult = false, showFloat }: PrintOptions,
    private readonly places?: Map<Term, Place>,
  ) {
    this.isResult = isResult;
    this.showFloat = showFloat;
    this.scope = [...scope];
    this.spell = spell;
    this.book = book;
  }

  /** Keeps its own stack, since a value that `run` prints may be a million deep. */
  write(whole: Term): void {
    const pending: Piece[] = [[whole, Level.Body]];
    for (let piece = pending.pop(); piece !== undefined; piece = pending.pop()) {
      if (typeof piece === "string") this.text += piece;
      else if (typeof piece === "function") piece();
      else {
        const [term, position] = piece;
        const depth = this.scope.length;
        const form = this.form(term);
        if (form[0] < position) {
          this.text += "(";
          pending.push(")");
        }
        const start = this.text.length;
        pending.push(() => {
          this.places?.set(term, { start, end: this.text.length });
          this.scope.length = depth;
        });
        for (let index = form.length - 1; index > 0; index--) pending.push(form[index] as Piece);
      }
    }
  }

  private form(term: Term): Form {
    switch (term.kind) {
      case "variable":
        return [Level.Atom, this.variable(term.index)];
      case "global": {
        const name = this.spell(term.name);
        const global = this.book?.global(term.name);
        const brackets = global?.kind === "def" && global.body.arity === 0 ? "()" : "";
        return [Level.Atom, name, this.scope.includes(name) ? "^" : "", brackets];
      }
      case "quant":
        return [Level.Atom, "Quant"];
      case "grade":
        return [Level.Atom, `&${term.grade}`];
      case "meet":
        return [Level.Cons, [term.left, Level.Atom], " <&> ", [term.right, Level.Atom]];
      case "kind":
        if (isGrade(term.grade, 1)) return [Level.Atom, "Type"];
        return isGrade(term.grade, 2) ? [Level.Atom, "Data"] : [Level.Atom, "Kind(", [term.grade, Level.Arrow], ")"];
      case "functionType":
        return this.functionType(term);
      case "lambda": {
        const [name, bind] = this.binding(term.binder, term.body);
        return [Level.Argument, `${SIGNS[term.binder.quantity]}${name} => `, bind, [term.body, Level.Body]];
      }
      case "call":
        return this.call(term);
      case "datatype":
        return this.datatype(term);
      case "constructor":
      case "u32":
      case "f32":
      case "string": {
        const literal = literalText(term, this.showFloat);
        return literal === undefined && term.kind === "constructor"
          ? this.construction(term)
          : [Level.Atom, literal ?? ""];
      }
      case "nat":
        return [Level.Atom, `${term.value}n`];
      case "matcher":
      case "emptyMatcher":
        return [Level.Atom, "\\{", ...this.arms(term), "}"];
      case "equation":
        return equation(term.left, "==", term.right, term.type);
      case "refl":
        return [Level.Atom, "{==}"];
      case "rewrite":
        return [Level.Argument, "%", ...this.rewriting(term.evidence, term.motive), "; ", [term.body, Level.Body]];
      case "let":
        return this.let(term.binders, term.values, term.body);
      case "annotation":
        return [Level.Atom, "{", [term.term, Level.Argument], " : ", [term.type, Level.Arrow], "}"];
      case "hole":
        return [Level.Atom, term.name === "…" ? "…" : `?${term.name}`];
      case "strayMark":
        return [Level.Atom, `+${term.name}`];
    }
  }

  private variable(index: number): string {
    const level = this.scope.length - 1 - index;
    const name = this.scope[level] ?? `_${index}`;
    return this.scope.lastIndexOf(name) > level ? `${name}^${level}` : name;
  }

  /** A name for `binder` that hides nothing that `body` mentions, and the step that brings it into scope. */
  private binding(binder: Binder, body: Term, later = 0, taken: readonly string[] = []): [string, () => void] {
    const mentioned = this.mentions(body, later + 1);
    const stem = binder.name === "_" && mentioned.has(later) ? "x" : binder.name;
    let name = stem;
    for (let suffix = 1; name !== "_" && (mentioned.has(name) || taken.includes(name)); suffix++) name = stem + suffix;
    return [name, () => this.scope.push(name)];
  }

  /** What `body` mentions from outside: the indices of the `fresh` binders just around it, and the others' names. */
  private mentions(body: Term, fresh: number): Set<string | number> {
    const found = new Set<string | number>();
    const pending: [Term, number][] = [[body, 0]];
    for (const [term, depth] of pending) {
      if (term.kind === "global") found.add(this.spell(term.name));
      if (term.kind === "variable" && term.index >= depth) {
        const index = term.index - depth;
        found.add(index < fresh ? index : this.scope[this.scope.length - 1 - index + fresh]);
      }
      mapSubterms(term, (subterm, passed) => {
        pending.push([subterm, depth + passed]);
        return subterm;
      });
    }
    return found;
  }

  private functionType({ binder, domain, codomain }: FunctionTypeTerm): Form {
    const [name, bind] = this.binding(binder, codomain);
    const result: Piece[] = [" -> ", bind, [codomain, Level.Arrow]];
    if (!this.book || binder.quantity !== "affine" || this.mentions(codomain, 1).has(0)) {
      return [
        Level.Arrow,
        `@${SIGNS[binder.quantity]}${name}:${this.book ? " " : ""}`,
        [domain, Level.Pair],
        ...result,
      ];
    }
    if (domain.kind === "equation" && "name" in codomain && codomain.name === root.name("Empty")) {
      return equation(domain.left, "!=", domain.right, domain.type);
    }
    return [Level.Arrow, [domain, Level.Pair], " -> ", () => this.scope.push("_"), [codomain, Level.Arrow]];
  }

  private call({ callee, args }: CallTerm): Form {
    if (this.book && callee.kind === "global" && args.length === 2) {
      const [first, second] = args;
      const operator = TYPE_OPERATORS.get(callee.name);
      if (operator) return [Level.Pair, [first, Level.Cons], operator, [second, Level.Pair]];
      if (callee.name === root.name("Exists") && second.kind === "lambda") {
        const [name, bind] = this.binding(second.binder, second.body);
        return [Level.Arrow, `&${name}: `, [first, Level.Pair], " -> ", bind, [second.body, Level.Arrow]];
      }
    }
    const opening = callee.kind === "global" && callee.offloaded ? "!(" : "(";
    return [Level.Atom, [callee, Level.Atom], opening, ...separated(args), ")"];
  }

  private datatype({ name, args }: DatatypeTerm): Form {
    const declaration = this.book?.global(name);
    const parameters = declaration?.kind === "datatype" ? declaration.parameters : [];
    const firstOther = parameters.findIndex(({ type }) => type.kind !== "quant");
    const prefix = args.slice(0, Math.max(firstOther, 0));
    const reusable = prefix.length > 0 && prefix.every((arg) => isGrade(arg, 2));
    const [first, ...rest] = reusable || prefix.every((arg) => isGrade(arg, 1)) ? args.slice(prefix.length) : args;
    const head = (reusable ? "+" : "") + this.spell(name);
    if (first === undefined) return [Level.Atom, head];
    return [Level.Atom, head, "<", [first, Level.Cons], rest.length > 0 ? ", " : "", ...separated(rest), ">"];
  }

  private construction(term: ConstructorTerm): Form {
    if (isConstructor(term, literalNames.Zero, 0) || isConstructor(term, literalNames.Succ, 1)) return natural(term);
    const list = unchain(term, root.name("Con"));
    if (isConstructor(list.end, root.name("Nil"), 0)) return [Level.Atom, "[", ...separated(list.items), "]"];
    if (list.items.length > 0) {
      return [
        Level.Cons,
        ...list.items.flatMap((item): Piece[] => [[item, Level.Atom], " <> "]),
        [list.end, Level.Cons],
      ];
    }
    const tuple = unchain(term, root.name("Tuple"));
    if (tuple.items.length > 0) return [Level.Atom, "(", ...separated([...tuple.items, tuple.end]), ")"];
    const cells = this.isResult ? leavesOf(term) : undefined;
    if (cells !== undefined) return [Level.Atom, "[", ...separated(cells), "]"];
    const { name, fields } = term as ConstructorTerm;
    return [Level.Atom, this.spell(name), "{", ...separated(fields), "}"];
  }

  private arms(matcher: Term): Piece[] {
    const pieces: Piece[] = [];
    let rest = matcher;
    for (; rest.kind === "matcher"; rest = rest.otherwise) {
      pieces.push("; ", `${this.spell(rest.name)}: `, [rest.arm, Level.Arrow]);
    }
    if (rest.kind !== "emptyMatcher") pieces.push("; ", [rest, Level.Arrow]);
    return pieces.slice(1);
  }

  private rewriting(evidence: Term, motive: Term): Piece[] {
    if (motive.kind !== "lambda" || motive.body.kind !== "lambda") {
      return [[evidence, Level.Arrow], " : ", [motive, Level.Atom], "(_)"];
    }
    const { binder, body } = motive.body;
    this.scope.push("_");
    const [name] = this.binding(binder, body);
    this.scope.pop();
    return [
      name === "_" ? "" : `${name}@`,
      [evidence, Level.Arrow],
      " : ",
      // A nameless equation must not hide the `_` of the position.
      () => this.scope.push("_", name === "_" ? "" : name),
      [body, Level.Arrow],
      () => this.scope.splice(-2),
    ];
  }

  private let(binders: readonly Binder[], values: readonly Term[], body: Term): Form {
    const names: string[] = [];
    for (const binder of binders) {
      // Seen from `body`, all the binders are fresh, whichever of them is being named.
      const [name] = this.binding(binder, body, binders.length - 1, names);
      names.push(binder.name === "_" && binders.length > 1 ? "_" : name);
    }
    // One leading `-` erases them all.
    const sides = binders.map(
      ({ quantity }, at) => (at > 0 && quantity === "erased" ? "" : SIGNS[quantity]) + names[at],
    );
    const written = values.flatMap((value): Piece[] => [" ", [value, Level.Arrow]]);
    return [Level.Body, `${sides.join(" ")} =`, ...written, "; ", () => this.scope.push(...names), [body, Level.Body]];
  }
}

function leavesOf(array: Term): Term[] | undefined {
  const leaves: Term[] = [];
  const pending = [array];
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    if (node.kind !== "constructor") return undefined;
    if (node.name === root.name("ALeaf") && node.fields.length === 1) leaves.push(node.fields[0]);
    else if (node.name === root.name("ANode") && node.fields.length === 2) pending.push(node.fields[1], node.fields[0]);
    else return undefined;
  }
  return leaves;
}

function isGrade(term: Term, grade: number): boolean {
  return term.kind === "grade" && term.grade === grade;
}

function separated(terms: readonly Term[]): Piece[] {
  return terms.flatMap((term): Piece[] => [", ", [term, Level.Argument]]).slice(1);
}

function equation(left: Term, relation: string, right: Term, type: Term): Form {
  return [Level.Atom, "{", [left, Level.Arrow], ` ${relation} `, [right, Level.Arrow], " : ", [type, Level.Arrow], "}"];
}

function natural(term: Term): Form {
  let count = 0;
  let base = term;
  for (; isConstructor(base, literalNames.Succ, 1); base = base.fields[0]) count++;
  if (base.kind === "nat") return [Level.Atom, `${count + base.value}n`];
  if (isConstructor(base, literalNames.Zero, 0)) return [Level.Atom, `${count}n`];
  return [Level.Cons, `${count}n+`, [base, Level.Cons]];
}
