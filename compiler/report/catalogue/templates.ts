// Explanations of the errors in templates.

import { type Catalogue, mended } from "./entry.js";

export const templateErrors: Catalogue = {
  "template-local": {
    summary: "a template argument mentions a local variable",
    explanation:
      "A `~` argument is written into a copy of the template before the program runs, so it must be closed: it " +
      "can mention defs and other `~` parameters, but no local variable, not even an erased one. Pass the " +
      "variable as an ordinary argument, for the template to hand to the function.",
    wrong: `import Base

def twice(~f: Nat -> Nat, n: Nat) -> Nat:
  f(f(n))

def add_twice(+step: Nat, n: Nat) -> Nat:
  twice(~(x => Nat.add(step, x)), n)
`,
    repaired: `import Base

def twice(~f: Nat -> Nat -> Nat, +step: Nat, n: Nat) -> Nat:
  f(step, f(step, n))

def add_twice(step: Nat, n: Nat) -> Nat:
  twice(~Nat.add, step, n)
`,
  },
  "template-arguments": {
    summary: "a template is mentioned without all its `~` arguments",
    explanation:
      "A template is not a value. It becomes one when it is called with every `~` argument; its other arguments " +
      "may come later.",
    ...mended(
      `
def twice(~f: Nat -> Nat, n: Nat) -> Nat:
  f(f(n))

def quadruple(n: Nat) -> Nat:
  repeat = twice
  repeat(Nat.double, n)`,
      "twice\n  repeat(Nat.double, n)",
      "twice(~Nat.double)\n  repeat(n)",
    ),
  },
  "template-split": {
    summary: "a template parameter is matched",
    explanation:
      "A template is checked once with its `~` parameters unknown, and they cannot be matched there. Use an " +
      "ordinary parameter, or pass the template parameter to a def that matches on it.",
    ...mended(
      `
def choose(~wide: Bool) -> U32:
  match wide:
    case True{}: 64
    case False{}: 32`,
      "~wide",
      "wide",
    ),
  },
  "template-names": {
    summary: "two template parameters have one name",
    explanation:
      "Ordinary parameters may share a name, the later hiding the earlier. The `~` parameters of a def must all " +
      "differ.",
    ...mended(
      `
def both(~f: Nat -> Nat, ~f: Nat -> Nat, n: Nat) -> Nat:
  f(n)`,
      "~f: Nat -> Nat, n",
      "~g: Nat -> Nat, n",
    ),
  },
  "template-instance": {
    summary: "a template does not check with these `~` arguments",
    explanation:
      "Each use of a template is checked again, with the text of the `~` arguments in place of the parameters. " +
      "That can fail where the template alone did not. A lambda that is applied at once is replaced by its " +
      "body, so its `+` is lost; a literal in a let has no type. Annotating the argument, or giving it a def, " +
      "mends both.",
    ...mended(
      `
def apply(~f: Nat -> Nat, n: Nat) -> Nat:
  f(n)

def double(n: Nat) -> Nat:
  apply(~(+x => Nat.add(x, x)), n)`,
      "~(+x => Nat.add(x, x))",
      "~{+x => Nat.add(x, x) : Nat -> Nat}",
    ),
  },
  "template-cycle": {
    summary: "instances of a template need each other",
    explanation:
      "A template that calls itself with the same `~` arguments is ordinary recursion. With others, it needs " +
      "another copy of itself. If that copy needs the first, the two are mutually recursive, which is not " +
      "allowed. Pass what changes as an ordinary argument.",
    wrong: `import Base

def alternate(~even: Nat, ~odd: Nat, n: Nat) -> Nat:
  match n:
    case 0n: even
    case 1n+p: alternate(~odd, ~even, p)

def parity(n: Nat) -> Nat:
  alternate(~0n, ~1n, n)
`,
    repaired: `import Base

def alternate(n: Nat, even: Nat, odd: Nat) -> Nat:
  match n:
    case 0n: even
    case 1n+p: alternate(p, odd, even)

def parity(n: Nat) -> Nat:
  alternate(n, 0n, 1n)
`,
  },
};
