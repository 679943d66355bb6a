// Writes random well-typed programs, rich in what the optimiser rewrites: matches on computed values, closures that
// several branches call, arrays written in place, pairs, overlapping rows of patterns, and every kind of recursion.

const PRELUDE = `
type Point is Data:
  Point{x: U32, n: Nat}

type Tree is Data:
  Leaf{}
  Only{value: U32}
  Node{left: Tree, at: Point, right: Tree}

type Box is Type:
  Box{f: U32 -> U32, slots: Array<U32>}

def branch(-T: Type, test: Bool, yes: Unit -> T, no: Unit -> T) -> T:
  match test:
    case True{}: yes(Unit{})
    case False{}: no(Unit{})

def either(-T: Type, found: Maybe<&2, U32>, n: Nat, k: U32 -> Nat -> T) -> T:
  match found:
    case Some{0}: k(7, 1n+n)
    case Some{x}: k(x, n)
    case None{}: k(1, 0n)

def after(test: Bool, k: U32 -> U32, x: U32) -> U32:
  match test:
    case True{}: U32.inc(k(x))
    case False{}: k(U32.not(x))
`;

const SPELLING = {
  word: "U32",
  nat: "Nat",
  bool: "Bool",
  text: "String",
  char: "Char",
  list: "List<&2, U32>",
  maybe: "Maybe<&2, U32>",
  point: "Point",
  tree: "Tree",
  closure: "(U32 -> U32)",
  array: "Array<U32>",
  read: "(Array<U32> & U32)",
  box: "Box",
};
type Type = keyof typeof SPELLING;

const TYPES = Object.keys(SPELLING) as Type[];
const AFFINE: Type[] = ["closure", "array", "read", "box"];
const RECURSIVE: Type[] = ["nat", "list", "text", "tree"];

/** Each `$type` stands for a term, or in a pattern for a pattern. */
const CONSTRUCTORS: Record<Type, string[]> = {
  word: ["0", "1", "3", "4294967295", "2147483648"],
  nat: ["0n", "2n", "1n+$nat", "2n+$nat"],
  bool: ["True{}", "False{}"],
  text: ['""', '"a"', '"😀a"', "SCon{$char, $text}"],
  char: ["'a'", "'😀'", "Chr{$word}"],
  list: ["Nil{}", "Con{$word, $list}", "Con{$word, Con{$word, $list}}"],
  maybe: ["None{}", "Some{$word}"],
  point: ["Point{$word, $nat}"],
  tree: ["Leaf{}", "Only{$word}", "Node{$tree, $point, $tree}"],
  closure: [],
  array: [],
  read: ["($array, $word)"],
  box: ["Box{$closure, $array}"],
};

/** The checker copies the rows below such a pattern for each of its bits, so a def gets one, then short rows. */
const IS_BITS = /^(\d+|'.+'|".+")$/;

const OPERATIONS: Partial<Record<Type, string[]>> = {
  word: [
    ..."add sub mul xor and or div mod max".split(" ").map((name) => `U32.${name}($word, $word)`),
    "U32.shrn($word, $nat)",
    "U32.from_nat($nat)",
    "Char.to_u32($char)",
    "Maybe.default(&2, U32, $maybe, $word)",
    "Pair.snd(Array<U32>, U32, $read)",
    "{$closure : U32 -> U32}($word)",
    "after($bool, $closure, $word)",
  ],
  nat: ["Nat.add($nat, $nat)", "Nat.sub($nat, $nat)", "Nat.mod($nat, 3n)", "List.length(&2, U32, $list)"],
  bool: [
    "Bool.and($bool, $bool)",
    "Bool.or($bool, $bool)",
    "Bool.not($bool)",
    "U32.is_lt($word, $word)",
    "Cmp.is_le(Nat.cmp($nat, $nat))",
    "String.is_empty($text)",
    "Char.is_lower($char)",
  ],
  text: ["String.append($text, $text)", "String.drop($text, $nat)"],
  char: ["Char.to_upper($char)"],
  list: ["List.append(&2, U32, $list, $list)", "List.filter(~U32, ~U32.is_even, $list)"],
  maybe: ["Maybe.bind(&2, U32, U32, $maybe, x => Maybe.or(&2, U32, $maybe, Some{x}))", "List.head(&2, U32, $list)"],
  closure: ["U32.sub($word)"],
  array: ["Array.set(U32, $array, $word, $word)"],
  read: ["Array.get(U32, $array, $word)", "Array.swap(U32, $array, $word, $word)"],
};

/** The arms of a matcher, each with the types of its fields. */
const ARMS: Partial<Record<Type, Record<string, Type[]>>> = {
  nat: { Succ: ["nat"], Zero: [] },
  bool: { True: [], False: [] },
  text: { SNil: [], SCon: ["char", "text"] },
  list: { Con: ["word", "list"], Nil: [] },
  maybe: { None: [], Some: ["word"] },
  point: { Point: ["word", "nat"] },
  tree: { Node: ["tree", "point", "tree"], Leaf: [], Only: ["word"] },
  read: { Tuple: ["array", "word"] },
  box: { Box: ["closure", "array"] },
};

type Variable = { name: string; type: Type };
type Def = { name: string; parameters: Type[]; result: Type };

/** How to see a value of an affine type as data. */
const SEEN: Partial<Record<Type, [type: string, see: (term: string) => string]>> = {
  closure: ["U32", (term) => `${term}(5)`],
  array: ["List<U32>", (term) => `Array.to_list(~U32, ${term})`],
  read: [
    "List<U32>",
    (term) => `{\\{Tuple: a => x => x <> Array.to_list(~U32, a)} : (Array<U32> & U32) -> List<U32>}(${term})`,
  ],
  box: ["List<U32>", (term) => `{\\{Box: f => a => f(9) <> Array.to_list(~U32, a)} : Box -> List<U32>}(${term})`],
};

export function randomProgram(seed: number): { source: string; type: string } {
  return new Writer(seed).program();
}

class Writer {
  private readonly defs: Def[] = [];
  private scope: Variable[] = [];
  private spent = new Set<Variable>();
  private names = 0;
  private hasLiteral = false;
  /** The def being written, what it may recurse on in this row, and how many more times. */
  private recursion: { def: Def; smaller: Variable[]; left: number } | undefined;

  constructor(private state: number) {}

  program() {
    const texts = Array.from({ length: 4 }, (_, index) => this.def(`f${index}`));
    this.scope = [];
    this.recursion = undefined;
    const results = [...this.defs, ...this.defs].map((def) => {
      const [type, see] = SEEN[def.result] ?? [SPELLING[def.result], (term: string) => term];
      return { type, term: see(`${def.name}(${def.parameters.map((one) => this.value(one, 2)).join(", ")})`) };
    });
    const type = results.map((result) => result.type).join(" & ");
    const main = `def main() -> ${type}:\n  (${results.map(({ term }) => term).join(",\n  ")})\n`;
    return { source: [PRELUDE, ...texts, main].join("\n"), type };
  }

  private below(count: number): number {
    this.state = (Math.imul(this.state ^ (this.state >>> 15), 2246822507) + 3266489909) >>> 0;
    return (this.state >>> 8) % count;
  }

  private pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  /** Adds a variable to the scope, and gives its binder. */
  private bind(type: Type): string {
    const name = `v${this.names++}`;
    this.scope.push({ name, type });
    return AFFINE.includes(type) ? name : `+${name}`;
  }

  private scoped(write: () => string): string {
    const { length } = this.scope;
    const text = write();
    this.scope.length = length;
    return text;
  }

  /** Each branch may use the affine variables that are left. */
  private branches(writers: (() => string)[]): string[] {
    const before = this.spent;
    const after = new Set(before);
    const texts = writers.map((write) => {
      this.spent = new Set(before);
      const text = this.scoped(write);
      for (const variable of this.spent) after.add(variable);
      return text;
    });
    this.spent = after;
    return texts;
  }

  private fill(form: string, part: (type: Type) => string): string {
    return form.replace(/\$(\w+)/g, (_, type) => part(type));
  }

  private def(name: string): string {
    const result = this.pick(TYPES);
    const others = Array.from({ length: 1 + this.below(3) }, () => (this.below(2) ? result : this.pick(TYPES)));
    const def = { name, parameters: [this.pick(RECURSIVE), ...others], result };
    this.scope = [];
    const binders = def.parameters.map((type) => `${this.bind(type)}: ${SPELLING[type]}`);
    this.hasLiteral = false;
    const columns = this.scope.slice(0, 1 + this.below(2));
    for (const column of columns) if (AFFINE.includes(column.type)) this.spent.add(column);
    const rows = [true, true, true, false].map((isSpecific) => () => {
      const start = this.scope.length;
      const depth = this.hasLiteral ? 1 : this.below(4) + 1;
      const first = this.pattern(columns[0].type, isSpecific ? 2 : 0, isSpecific);
      const smaller = isSpecific ? this.scope.slice(start).filter(({ type }) => type === columns[0].type) : [];
      const patterns = [first, ...columns.slice(1).map(({ type }) => this.pattern(type, isSpecific ? 1 : 0, false))];
      this.recursion = { def, smaller, left: 2 };
      return `    case ${patterns.join(", ")}:\n      ${this.term(result, depth)}\n`;
    });
    const text = this.branches(rows).join("");
    this.defs.push(def);
    const matched = columns.map((column) => column.name).join(" ");
    return `def ${name}(${binders.join(", ")}) -> ${SPELLING[result]}:\n  match ${matched}:\n${text}`;
  }

  private pattern(type: Type, depth: number, mustOpen: boolean): string {
    const forms = CONSTRUCTORS[type].filter(
      (form) => (!mustOpen || form.includes("$") || this.below(3) === 0) && !(this.hasLiteral && IS_BITS.test(form)),
    );
    if (depth === 0 || forms.length === 0 || (!mustOpen && this.below(3) > 0)) return this.bind(type);
    const form = this.pick(forms);
    this.hasLiteral ||= IS_BITS.test(form);
    return this.fill(form, (part) => this.pattern(part, depth - 1, false));
  }

  /** A closed value. */
  private value(type: Type, depth: number): string {
    if (type === "closure") return `U32.mul(${this.below(9)})`;
    if (type === "array") return `[${this.below(9)} : U32^${this.below(3)}n]`;
    const deep = CONSTRUCTORS[type].filter((form) => form.includes("$"));
    const flat = CONSTRUCTORS[type].filter((form) => !form.includes(`$${type}`));
    return this.fill(this.pick(depth <= 0 ? flat : deep.length > 0 && this.below(4) ? deep : flat), (part) =>
      this.value(part, depth - 1),
    );
  }

  private leaf(type: Type): string {
    const usable = this.scope.filter((variable) => variable.type === type && !this.spent.has(variable));
    if (usable.length === 0 || this.below(8) === 0) return this.value(type, 1);
    const variable = this.pick(usable);
    if (AFFINE.includes(type)) this.spent.add(variable);
    return variable.name;
  }

  private lambda(parameters: Type[], result: Type, depth: number): string {
    return this.scoped(() => [...parameters.map((type) => this.bind(type)), this.term(result, depth)].join(" => "));
  }

  private term(type: Type, depth: number): string {
    const { recursion } = this;
    const part = (of: Type) => this.term(of, depth - 1);
    if (recursion?.def.result === type && recursion.left > 0 && recursion.smaller.length > 0 && this.below(3) === 0) {
      // A list or a text that is fed back into the recursion would grow exponentially.
      recursion.left =
        RECURSIVE.includes(type) && recursion.def.parameters.slice(1).includes(type) ? 0 : recursion.left - 1;
      const { name, parameters } = recursion.def;
      return `${name}(${[this.pick(recursion.smaller).name, ...parameters.slice(1).map(part)].join(", ")})`;
    }
    if (depth <= 0) return this.leaf(type);
    const spelled = SPELLING[type];
    const callable = this.defs.filter(({ result }) => result === type);
    switch (this.below(14)) {
      case 0:
        return `Bool.pick(${spelled}, ${part("bool")}, ${part(type)}, ${part(type)})`;
      case 1:
        return `branch(${spelled}, ${part("bool")}, _ => ${part(type)}, _ => ${part(type)})`;
      case 2:
        return `either(${spelled}, ${part("maybe")}, ${part("nat")}, ${this.lambda(["word", "nat"], type, depth - 1)})`;
      case 3: {
        const bound = this.pick(TYPES);
        const value = part(bound);
        return this.scoped(() => `(${this.bind(bound)} = {${value} : ${SPELLING[bound]}}; ${part(type)})`);
      }
      case 4:
      case 5:
      case 6: {
        const matched = this.pick(Object.keys(ARMS)) as Type;
        const value = this.term(matched, depth);
        const arms = Object.entries(ARMS[matched]).map(
          ([tag, fields]) =>
            () =>
              `${tag}: ${this.lambda(fields, type, depth - 1)}`,
        );
        return `{\\{${this.branches(arms).join("; ")}} : ${SPELLING[matched]} -> ${spelled}}(${value})`;
      }
      case 7:
      case 8:
        if (callable.length > 0) {
          const { name, parameters } = this.pick(callable);
          return `${name}(${parameters.map(part).join(", ")})`;
        }
    }
    if (type === "closure" && this.below(4) > 0) return `(${this.lambda(["word"], "word", depth)})`;
    const forms = [...CONSTRUCTORS[type].filter((form) => form.includes("$")), ...(OPERATIONS[type] ?? [])];
    return this.fill(this.pick(forms), part);
  }
}
