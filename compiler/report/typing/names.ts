// The wording of names that stand for nothing, or that are written with the brackets of another sort of name.

import { type Name, root } from "../../core/names.js";
import type { Term } from "../../core/terms.js";
import type { Module, Program } from "../../program/program.js";
import type { Edit } from "../../source/diagnostic.js";
import { insertion, replace } from "../../source/edits.js";
import { type Span, spanText } from "../../source/source.js";
import { missingBase } from "../base-import.js";
import { isVisible, spelling } from "../spelling.js";
import { listed, nearest, plural, quoted } from "../wording.js";
import { isTypeArgument, typeUsage } from "./calls.js";
import { constructorsOf } from "./mismatch.js";
import { shortText } from "./proofs.js";
import type { Advice, ProblemOf, Scene, Wording } from "./scene.js";

/** What people bring from other languages, and what Bend has in its place. */
const HABITS = new Map([
  ["if", "Bend has no `if`: match on a `Bool` parameter, or choose with `Bool.pick(T, condition, yes, no)`"],
  ["else", "Bend has no `if` or `else`: match on a `Bool` parameter, with `case True{}:` and `case False{}:`"],
  ["fn", "a function is written `x => body`, with no keyword"],
  ["lambda", "a function is written `x => body`, with no keyword"],
  ["let", "a let is written `x = value`, with no keyword"],
  ["refl", "the proof that two sides compute to the same term is written `{==}`"],
  ["rfl", "the proof that two sides compute to the same term is written `{==}`"],
  ["sorry", "leave a gap with `?TODO`, or see its goal with `?name`"],
  ["null", "a value that may be absent is a `Maybe`: `Some{x}` or `None{}`"],
  ["Int", "the number types are `Nat`, `U32` and `F32`"],
  ["int", "the number types are `Nat`, `U32` and `F32`"],
  ["Float", "the number types are `Nat`, `U32` and `F32`"],
  ["float", "the number types are `Nat`, `U32` and `F32`"],
  ["number", "the number types are `Nat`, `U32` and `F32`"],
  ["str", "the type of text is `String`"],
  ["boolean", "the type of `True{}` and `False{}` is `Bool`"],
  ["pass", "leave a gap with `?TODO`; the value that says nothing is `Unit{}`"],
  ["len", "each type has its own def, such as `String.length(text)` or `List.length(&1, A, list)`"],
  ["console.log", "a line of text is printed by `IO.print(text)`"],
  ["Nat.succ", "one more than `n` is written `1n+n`"],
  ["Option", "a value that may be absent is a `Maybe<A>`"],
  ["_", "Bend infers no arguments, so write this one out; `?name` in its place shows which type it must have"],
]);

/** Suggestions search every name, so a program with thousands of unknown ones gets them for the first few. */
const MOST_SUGGESTIONS = 100;
const suggestionsMade = new WeakMap<Program, number>();

export function unknownName(scene: Scene, { name, term }: ProblemOf<"unknown-name">): Wording {
  const text = scene.spell(name);
  const span = nameSpan(scene.span, text);
  const member = scene.book.constructorNamed(name) ?? scene.book.constructorNamed(root.name(text));
  if (member !== undefined) return constructorAsDef(scene, text, member.fields.length, term);
  const { program, module } = scene.setting;
  const wording = { code: "unknown-name", message: `${quoted(text)} is not defined`, span };
  // Asking a namespace for a name keeps it there for good, so they are not asked about every slip in an editor.
  const isImported = (): boolean => [...module.aliases.values()].some((space) => scene.book.global(space.name(text)));
  const habit = (HABITS.has(text) && !isImported() ? HABITS.get(text) : undefined) ?? adviseHabit(scene, text, span);
  if (habit !== undefined) return { ...wording, hint: habit };
  const locals = scene.names.toReversed();
  const advice = (): Advice | undefined => {
    const { globals, constructors } = vocabulary(program, module);
    const bare = nearest(text, constructors);
    const isCalled = scene.parent?.kind === "call" && scene.parent.callee === term;
    if (bare?.toLowerCase() === text.toLowerCase() && !isCalled && !globals.includes(bare)) {
      const isWhole = scene.book.constructorNamed(root.name(bare))?.fields.length === 0;
      return { hint: `did you mean ${quoted(`${bare}{}`)}?`, fix: isWhole ? replace(span, `${bare}{}`) : undefined };
    }
    return suggest(text, [...locals, ...globals], span) ?? adviseImport(scene, name);
  };
  return missingBase(program, text, span) ?? { ...wording, ...(maySuggest(program) ? advice() : {}) };
}

export function unknownConstructor(scene: Scene, { name, expected }: ProblemOf<"unknown-constructor">): Wording {
  const text = scene.spell(name);
  const span = nameSpan(scene.term.kind === "matcher" ? (scene.term.patternSpan ?? scene.span) : scene.span, text);
  const { program, module } = scene.setting;
  const type = scene.whnf(expected);
  const particular =
    missingBase(program, text, span) ??
    (type?.kind === "kind" ? typeArgumentsInBraces(scene, name) : undefined) ??
    defWithBraces(scene);
  if (particular) return particular;
  const datatype = type?.kind === "datatype" ? scene.book.global(type.name) : undefined;
  const members = datatype?.kind === "datatype" ? datatype.constructors.map((member) => member.name) : [];
  const wording = { code: "unknown-constructor", message: `there is no constructor ${quoted(text)}`, span };
  const home = datatype && !isVisible(datatype.name, module) && program.moduleOf(datatype.name.namespace);
  if (home && members.length > 0) {
    const [file, names] = [quoted(`${home.label}.bend`), listed(members.map((member) => quoted(member.text)))];
    return { ...wording, hint: `this type, with ${names}, is in ${file}: import that file, and write its alias first` };
  }
  return {
    ...wording,
    ...(suggestConstructor(text, members.map(scene.spell), span) ?? { hint: constructorsOf(scene, expected) }),
  };
}

/** Unknown names that come from reading Bend as another language. */
function adviseHabit(scene: Scene, text: string, span: Span): string | undefined {
  const [first, ...rest] = text.split(".");
  if (rest.length > 0 && scene.names.includes(first)) {
    return `values have no fields or methods: pass ${quoted(first)} to a def, or take it apart with a pattern`;
  }
  if (/^\s*<-/.test(span.source.text.slice(span.end, span.end + 40))) {
    return `what stands alone before \`<-\` is a type; to name the result, write ${quoted(`${text} : Type <- …`)}`;
  }
  const isOperator = /^[-+*/%<>.][=<>&|^]?\.?$/.test(spanText(span));
  if (!isOperator || !scene.book.global(root.name("String"))) return undefined;
  return text === "String.add"
    ? "strings are joined by `++`"
    : `${quoted(spanText(span))} stands for that def: declare it to use the operator`;
}

function adviseImport({ setting: { program, module } }: Scene, { namespace, text }: Name): Advice | undefined {
  const [first] = text.split(".");
  const owner = program.moduleOf(namespace);
  if (owner !== undefined && owner !== module && owner.aliases.has(first)) {
    return { hint: `${quoted(first)} is an alias of that file alone: import what it stands for here too` };
  }
  const declares = (other: Module): boolean =>
    !other.inBase && other.declarations.some(({ name }) => name.text === text);
  const home = program.modules.find((other) => other !== module && other !== program.entry && declares(other));
  return home && { hint: `${quoted(`${home.label}.bend`)} has it: import that file, and write its alias first` };
}

export function maySuggest(program: Program): boolean {
  const made = suggestionsMade.get(program) ?? 0;
  suggestionsMade.set(program, made + 1);
  return made < MOST_SUGGESTIONS;
}

/** Every name that `module` can write, as it would write it, nearest file first. */
function vocabulary(program: Program, module: Module): { globals: string[]; constructors: string[] } {
  const spell = spelling(program, module);
  const declarations = program.modules.toReversed().flatMap((other) => other.declarations);
  const visible = declarations.filter(({ name, kind }) => kind !== "fill" && isVisible(name, module));
  const members = visible.flatMap((declaration) => (declaration.kind === "datatype" ? declaration.constructors : []));
  return { globals: visible.map(({ name }) => spell(name)), constructors: members.map(({ name }) => spell(name)) };
}

/** The nearest spelling, or else the names that `text` is the end of, as when an alias is forgotten. */
export function suggest(text: string, candidates: readonly string[], span: Span): Advice | undefined {
  // `List.sort.pass` is by custom a helper of `List.sort`, and not meant to be called.
  const isHelper = (owner: string): boolean => /\.[a-z]\w*$/.test(owner) && candidates.includes(owner);
  const longer = candidates.filter((name) => name.endsWith(`.${text}`) && !isHelper(name.slice(0, -text.length - 1)));
  const guesses = longer.length > 0 ? longer : [nearest(text, candidates) ?? []].flat();
  if (guesses.length === 0) return undefined;
  const isCertain = guesses.length === 1 && spanText(span) === text;
  return {
    hint: `did you mean ${listed(guesses.map(quoted), "or", 5)}?`,
    fix: isCertain ? replace(span, guesses[0]) : undefined,
  };
}

/** As `suggest`, and also for `Shape.Dot`, where other languages put the type's name first. */
export function suggestConstructor(text: string, candidates: readonly string[], span: Span): Advice | undefined {
  const bare = text.replace(/\w+\.(?=\w+$)/, "");
  if (bare === text || !candidates.includes(bare)) return suggest(text, candidates, span);
  return { hint: `did you mean ${quoted(bare)}?`, fix: spanText(span) === text ? replace(span, bare) : undefined };
}

/** The part of `span` that is the name, if it starts with it. */
function nameSpan(span: Span, text: string): Span {
  return span.source.text.startsWith(text, span.start) ? span.source.span(span.start, span.start + text.length) : span;
}

/** Edits that give the application at `span` other brackets. */
function rebracket(span: Span, [opening, closing]: string): Edit[] | undefined {
  const text = spanText(span);
  const found = /^[\w.]+(\s*[({<[])[\s\S]*?(\s*[)}>\]])$/d.exec(text);
  if (!found?.indices) return undefined;
  const [, first, last] = found.indices.map(([start, end] = [0, 0]) =>
    span.source.span(span.start + start, span.start + end),
  );
  // A first type argument is read at the level of `<>`, so one with an arrow or a pair needs parentheses.
  if (opening === "<" && /->|=>|[&|] /.test(text)) return undefined;
  return [
    { span: first, text: opening },
    { span: last, text: closing },
  ];
}

function rewritten(span: Span, edits: readonly Edit[] | undefined, otherwise: string): string {
  if (edits === undefined || span.end - span.start > 50 || spanText(span).includes("\n")) return quoted(otherwise);
  const [first, last] = edits;
  const { text } = span.source;
  return quoted(
    text.slice(span.start, first.span.start) + first.text + text.slice(first.span.end, last.span.start) + last.text,
  );
}

/** The whole application, where the kernel reports only its head. */
function application(scene: Scene, term: Term): Term {
  const parent = scene.parentOf(term);
  return parent?.kind === "call" && parent.callee === term ? parent : term;
}

function constructorAsDef(scene: Scene, text: string, fieldCount: number, term: Term): Wording {
  const { span } = application(scene, term);
  const isBare = spanText(span) === text;
  const edits = isBare ? undefined : rebracket(span, "{}");
  const rule = fieldCount > 0 ? "its fields go in braces" : "it needs braces, even with no fields";
  return {
    code: "constructor-needs-braces",
    message: `${quoted(text)} is a constructor, so ${rule}`,
    span,
    hint: `write ${rewritten(span, edits, `${text}{${fieldCount > 0 ? "…" : ""}}`)}`,
    fix: isBare && fieldCount === 0 ? [insertion(span.source, span.end, "{}")] : edits,
  };
}

export function datatypeAsDef(scene: Scene, { name, term }: ProblemOf<"datatype-as-def">): Wording {
  const { span: called, kind } = application(scene, term);
  const parameters = scene.parameters(name);
  const indexed = /^\[[^[\]\n]+\]/.exec(term.span.source.text.slice(term.span.end, term.span.end + 80))?.[0];
  if (kind !== "call" && indexed === undefined) {
    return {
      code: "type-argument-count",
      message: `${scene.name(name)} takes ${plural(parameters.length, "argument")}, but is given none`,
      hint: typeUsage(scene, name),
    };
  }
  const span = indexed ? term.span.source.span(term.span.start, term.span.end + indexed.length) : called;
  const fix = rebracket(span, "<>");
  return {
    code: "datatype-as-def",
    message: `${scene.name(name)} is a datatype, so its arguments go in angle brackets`,
    span,
    hint: `write ${rewritten(span, fix, `${scene.spell(name)}<…>`)}`,
    fix,
  };
}

export function defAsDatatype(scene: Scene, { name }: ProblemOf<"def-as-datatype">): Wording {
  const fix = rebracket(scene.span, "()");
  return {
    code: "def-as-datatype",
    message: `${scene.name(name)} is a def and not a datatype, so its arguments go in parentheses`,
    hint: `write ${rewritten(scene.span, fix, `${scene.spell(name)}(…)`)}`,
    fix,
  };
}

/** `List{Nat}`, where a type is expected. */
export function typeArgumentsInBraces(scene: Scene, name: Name): Wording | undefined {
  const text = scene.spell(name);
  const datatype = scene.book.global(name) ?? scene.book.global(root.name(text));
  if (datatype?.kind !== "datatype") return undefined;
  const { span } = scene;
  const isPlain = datatype.parameters.length === 0;
  const edits = isPlain ? undefined : rebracket(span, "<>");
  return {
    code: "type-arguments-in-braces",
    message: `braces build a value, but the type ${quoted(text)} is meant here`,
    hint: `write ${rewritten(span, edits, isPlain ? text : `${text}<…>`)}`,
    fix: isPlain ? replace(span, text) : edits,
  };
}

/** `length{Nat}(xs)` or `double{1n}`, where the name is a def's. */
export function defWithBraces(scene: Scene): Wording | undefined {
  const { term, span, book } = scene;
  if (term.kind !== "constructor" || book.constructorNamed(term.name)) return undefined;
  const text = scene.spell(term.name);
  const global = book.global(term.name) ?? book.global(root.name(text));
  if (global === undefined || global.kind === "datatype") return undefined;
  const { source, end } = span;
  const [opening, closing] = rebracket(span, "()") ?? [];
  const isCalled = source.text[end] === "(" && term.fields.length > 0;
  const edits = closing && [
    opening,
    isCalled ? { span: source.span(closing.span.start, end + 1), text: ", " } : closing,
  ];
  const args = [...term.fields.map((field) => shortText(field, "…")), ...(isCalled ? ["…"] : [])];
  return {
    code: term.fields.some((field) => isTypeArgument(scene, field))
      ? "type-arguments-in-braces"
      : "unknown-constructor",
    message: `${quoted(text)} is a def, so all its arguments go in parentheses, types included`,
    hint: `write ${quoted(`${text}(${args.join(", ")})`)}`,
    fix: edits,
  };
}
