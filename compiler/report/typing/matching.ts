// The wording of matches: missing cases as whole patterns, patterns of the wrong type, and values with no cases.

import type { Constructor } from "../../core/declarations.js";
import { literalNames, type Name } from "../../core/names.js";
import { printTerm } from "../../core/print.js";
import type { EmptyMatcherTerm, MatcherTerm, Term } from "../../core/terms.js";
import type { Edit } from "../../source/diagnostic.js";
import { insertion, newlineOf, replace } from "../../source/edits.js";
import { type Span, spanText } from "../../source/source.js";
import { excerpt, listed, quoted } from "../wording.js";
import { respelt } from "./literals.js";
import { constructorsOf } from "./mismatch.js";
import type { ProblemOf, Scene, Wording } from "./scene.js";
import { adviseOrder, whyStuck } from "./stuck.js";

/** A place in a pattern. It stands for any value until a matcher splits it. */
type Slot = { name?: Name; fields: Slot[] };

type Matcher = MatcherTerm | EmptyMatcherTerm;

/** Matching one of these is matching a literal, and what is missing is then "any other". */
const OPAQUE = new Set([literalNames.U32, literalNames.F32, literalNames.Chr, literalNames.SCon]);
const MOST_SHOWN = 24;

/** Each gap is an empty matcher of the match at `scene`. */
export function missingCases(scene: Scene, gaps: readonly ProblemOf<"missing-cases">[]): Wording {
  const { span } = scene;
  const text = spanText(span);
  const header = /^match\b([^:]*):/.exec(text);
  const columns = header?.[1].match(/[\w.]+/g) ?? undefined;
  const found = new Set<string>();
  for (const { term, missing } of gaps) {
    for (const member of missing) if (found.size <= MOST_SHOWN) found.add(missingRow(scene, term, member, columns));
  }
  const patterns = [...found];
  if (patterns.every((pattern) => /^\d/.test(pattern)))
    patterns.sort((a, b) => Number.parseInt(a, 10) - Number.parseInt(b, 10));
  const named = listed([...patterns.slice(0, 4).map(quoted), ...(patterns.length > 4 ? ["others"] : [])], "or");
  const more = patterns.length > MOST_SHOWN ? ["  and more"] : [];
  const list = patterns.length > 3 ? [...patterns.slice(0, MOST_SHOWN).map((row) => `  case ${row}:`), ...more] : [];
  if (header === null) {
    const isMatcher = text.startsWith("\\");
    return {
      code: "missing-cases",
      message: `${isMatcher ? "this matcher has no arm for" : "this pattern does not cover"} ${named}`,
      hint: isMatcher ? "add the missing arms, or a default at the end" : "use a `match`, with a case for each",
    };
  }
  const isOpenEnded = patterns.length === 1 && /^[_ ]+$/.test(patterns[0]);
  const lack = isOpenEnded
    ? "does not cover every value"
    : list.length > 0
      ? `lacks ${more.length > 0 ? "many" : patterns.length} cases`
      : `has no case for ${named}`;
  const catchAll = quoted(`case ${(columns ?? []).map(() => "_").join(" ")}:`);
  return {
    code: "missing-cases",
    message: [`this match ${lack}`, ...list].join("\n"),
    span: span.source.span(span.start, span.start + header[0].length),
    hint: `${isOpenEnded ? "" : `add ${patterns.length > 1 ? "those cases" : "that case"}, or `}end with ${catchAll}`,
    fix: addCases(span, patterns),
  };
}

function addCases(match: Span, patterns: readonly string[]): Edit[] | undefined {
  const { source } = match;
  const restOfLine = /^[ \t]*(#[^\r\n]*)?(?=\r?\n|$)/.exec(source.text.slice(match.end));
  const headerLine = source.lineText(source.position(match.start).line);
  const firstCase = /^[^:]*:(?:\s|#.*\n)*?\n([ \t]*)case\b/.exec(spanText(match));
  if (restOfLine === null || (firstCase === null && /\bcase\b/.test(spanText(match)))) return undefined;
  const indent = firstCase?.[1] ?? `${/^\s*/.exec(headerLine)?.[0]}  `;
  const newline = newlineOf(source);
  const cases = patterns.map((pattern) => `${newline}${indent}case ${pattern}: ?TODO`);
  return [insertion(match.source, match.end + restOfLine[0].length, cases.join(""))];
}

/** Replays the way from the start of the match to its gap, which gives each scrutinee the pattern it has there. */
function missingRow(scene: Scene, gap: Term, missing: Constructor, columns: readonly string[] | undefined): string {
  const pending: Slot[] = [];
  const split = new Map<string | undefined, Slot>();
  const next = (matcher: Matcher): Slot => {
    if (pending.length === 0) {
      pending.push({ fields: [] });
      split.set(matcher.scrutinee?.name, pending[0]);
    }
    return pending[0];
  };
  const open = (matcher: Matcher, name: Name): void => {
    const fields = scene.book.constructorNamed(name)?.fields.map((): Slot => ({ fields: [] })) ?? [];
    Object.assign(next(matcher), { name, fields });
    pending.splice(0, 1, ...fields);
  };
  const path = pathWithinMatch(scene, gap);
  for (const [at, term] of path.entries()) {
    if (term.kind === "lambda") pending.shift();
    else if (term.kind === "matcher" && path[at + 1] === term.arm) open(term, term.name);
    else if (term.kind === "emptyMatcher") open(term, missing.name);
  }
  const slots = columns?.map((name) => split.get(name)) ?? [...split.values()];
  const options = { scope: ["_"], spell: scene.spell };
  const printed = slots.map((slot) => printTerm(patternOf(slot, scene.span, columns !== undefined), options));
  return printed.join(printed.some((pattern) => /^[([]| /.test(pattern)) ? ", " : " ");
}

function pathWithinMatch(scene: Scene, gap: Term): Term[] {
  const path = [gap];
  const { start, end } = gap.span;
  let length = 1;
  for (
    let term = scene.parentOf(gap);
    term?.kind === "matcher" || term?.kind === "lambda";
    term = scene.parentOf(term)
  ) {
    path.push(term);
    if (term.kind === "lambda") continue;
    if (term.span.start !== start || term.span.end !== end) break;
    length = path.length;
  }
  return path.slice(0, length).reverse();
}

function patternOf(slot: Slot | undefined, span: Span, widen: boolean): Term {
  if (slot?.name === undefined || (widen && OPAQUE.has(slot.name) && slot.fields.some(({ name }) => name))) {
    return { kind: "variable", index: 0, span };
  }
  return {
    kind: "constructor",
    name: slot.name,
    fields: slot.fields.map((field) => patternOf(field, span, widen)),
    span,
  };
}

/** A pattern names a constructor that the matched value cannot have. */
export function wrongPattern(scene: Scene, { name, type }: ProblemOf<"wrong-constructor">, term: MatcherTerm): Wording {
  const span = term.patternSpan ?? term.span;
  if (type.excluded.includes(name)) {
    return {
      code: "wrong-pattern",
      message: `an earlier arm already covers ${scene.name(name)}`,
      span,
      hint: "remove this arm",
    };
  }
  const subject = term.scrutinee && term.scrutinee.name !== "_" ? quoted(term.scrutinee.name) : "the matched value";
  const owner = scene.book.constructorNamed(name)?.datatype;
  const pattern = `${excerpt(span, scene.name(name))} is a pattern of ${owner ? scene.name(owner) : "another type"}`;
  const literal = respelt(spanText(span), type.name.text);
  return {
    code: literal ? "literal-type" : "wrong-pattern",
    message: `${pattern}, but ${subject} has type ${scene.mention(type)}`,
    span,
    hint: literal ? `a literal's spelling decides its type: write ${quoted(literal)}` : constructorsOf(scene, type),
    fix: literal ? replace(span, literal) : undefined,
  };
}

export function notMatchable(scene: Scene, { type, term }: ProblemOf<"not-matchable">): Wording {
  const scrutinee = term.kind === "matcher" || term.kind === "emptyMatcher" ? term.scrutinee : undefined;
  const subject = scrutinee && scrutinee.name !== "_" ? quoted(scrutinee.name) : "this value";
  const stuck = whyStuck(scene, type);
  const waitsFor = stuck?.cause.kind === "variable" ? quoted(stuck.cause.binder.name) : undefined;
  return {
    code: "not-matchable",
    message: [`${subject} cannot be matched: its type, ${scene.mention(type)}, is not a datatype`, stuck?.reason ?? []]
      .flat()
      .join("\n"),
    span: scrutinee?.span,
    hint: waitsFor
      ? `match on ${waitsFor} first, so that the type is known; it must be declared before ${subject}`
      : scene.whnf(type)?.kind === "equation"
        ? "an equation is used by rewriting with it: `%proof : motive; rest`"
        : adviseOrder(scene, type),
  };
}
