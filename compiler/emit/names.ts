// How Bend's names become TypeScript's. A Bend name is ASCII words joined by dots and never holds a `$`,
// so writing `$` for a dot, or after a name, cannot make two names equal.

const words = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

/** No declaration of a module may have these names. An export called `then` would hijack `await import(…)`. */
const RESERVED = words(`
  arguments await break case catch class const continue debugger default delete do else enum eval export extends false
  finally for function if implements import in instanceof interface let new null package private protected public
  return static super switch then this throw true try typeof var void while with yield __esModule`);

/** Nor may a type have these. */
const RESERVED_FOR_TYPES = words(`
  abstract any as asserts bigint boolean infer intrinsic keyof never number object readonly string symbol undefined
  unique unknown`);

/** What emitted code, or a compiler that reads it, takes from the global scope. No declaration may hide these. */
const GLOBALS = words(`
  Array Error Extract Float32Array Generator Infinity Math NaN Number Object Promise RangeError Readonly String
  Uint32Array async exports
  globalThis module require undefined`);

const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;

/** The name under which a def is exported. */
export function exportedName(name: string): string {
  return RESERVED.has(name) ? `${name}$` : name.replaceAll(".", "$");
}

/** The name under which a datatype is exported. */
export function exportedTypeName(name: string): string {
  return RESERVED_FOR_TYPES.has(name) ? `${name}$` : exportedName(name);
}

/** `List.fold_left` as `listFoldLeft`, for what comes from Base. */
export function camelCase(name: string): string {
  const [first = "_", ...rest] = name.split(/[._]+/).filter((word) => word !== "");
  return first.toLowerCase() + rest.map((word) => word[0].toUpperCase() + word.slice(1)).join("");
}

/** `hidden_state` as `HiddenState`. */
export function pascalCase(name: string): string {
  return name.replace(/(?:^|[._$]+)(.)/g, (_, first: string) => first.toUpperCase());
}

/** `NotFound` as `NOT_FOUND`. */
export function constantName(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .replaceAll(".", "_")
    .toUpperCase();
}

export function isIdentifier(text: string): boolean {
  return IDENTIFIER.test(text);
}

/** Hands out identifiers that differ from each other, from keywords and globals, and from those of outer scopes. */
export class Scope {
  private readonly taken = new Set<string>();
  private readonly everTaken = new Set<string>();
  /** Where the search for a free number resumes, so that many variables of one name cost linear time. */
  private readonly nextNumber = new Map<string, number>();

  constructor(private readonly isTakenOutside: (name: string) => boolean = () => false) {}

  has(name: string): boolean {
    return this.taken.has(name);
  }

  /** An identifier as close to `wanted` as is free: `total`, then `total2`, `total3` and so on. */
  claim(wanted: string): string {
    const plain = wanted.replaceAll(".", "$").replace(/[^\w$]/g, "_");
    const stem = isIdentifier(plain) ? plain : `_${plain}`;
    let name = RESERVED.has(stem) || GLOBALS.has(stem) ? `${stem}$` : stem;
    let number = this.nextNumber.get(stem) ?? 2;
    while (this.has(name) || this.isTakenOutside(name)) name = `${stem}${/\d$/.test(stem) ? "_" : ""}${number++}`;
    this.nextNumber.set(stem, number);
    this.everTaken.add(name);
    return this.reclaim(name);
  }

  claimType(wanted: string): string {
    return this.claim(RESERVED_FOR_TYPES.has(wanted) ? `${wanted}$` : wanted);
  }

  /** Takes back a name that was released, as its declaration turns out to stand in the enclosing block. */
  reclaim(name: string): string {
    this.taken.add(name);
    return name;
  }

  hasEverHad(name: string): boolean {
    return this.everTaken.has(name);
  }

  /** Frees a name that `claim` gave, at the end of its block. */
  release(name: string): void {
    this.taken.delete(name);
    const [, stem, digits] = /^(.*?)_?(\d+)$/.exec(name) ?? [];
    const next = this.nextNumber.get(stem);
    if (next !== undefined) this.nextNumber.set(stem, Math.max(2, Math.min(next, Number(digits))));
  }
}
