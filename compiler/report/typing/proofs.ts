// The wording of what goes wrong in proofs: `{==}` and rewrites.

import type { Term } from "../../core/terms.js";
import { mapSubterms } from "../../core/traverse.js";
import { apply, type Equation, type Local, REFL, type Value } from "../../kernel/values.js";
import { replace, surround } from "../../source/edits.js";
import { spanText } from "../../source/source.js";
import type { View } from "../view.js";
import { excerpt, quoted } from "../wording.js";
import { contrastRows, contrastTypes, type Parts, pathToDifference, stuckParts, table } from "./contrast.js";
import { type Advice, isWritable, isWritten, type ProblemOf, type Scene, type Wording } from "./scene.js";
import type { Block } from "./stuck.js";

/** How many of the nearest variables are shown, or tried as hypotheses. */
export const MOST_LOCALS = 50;

export function notEqual(scene: Scene, { equation }: ProblemOf<"not-equal">): Wording {
  const sides = [equation.left, equation.right];
  const written = sides.map((side) => scene.folded(side));
  const reduced = sides.map((side, at) => scene.reduced(side) ?? written[at]);
  const path = pathToDifference(scene, reduced[0], reduced[1]);
  const rows = contrastRows(path, ["left", "right"]);
  const unchanged = reduced.every((side, at) => scene.print(side) === scene.print(written[at]));
  const blocks = stuckParts(path);
  const [left, right] = sides.map((side) => scene.mention(side));
  const fitsOnALine = left.length + right.length < 70;
  const lines = fitsOnALine
    ? [`\`{==}\` cannot show that ${left} equals ${right}`]
    : ["`{==}` cannot show that the two sides of this equation are equal"];
  if (!fitsOnALine && !unchanged) lines.push("the goal is", ...table([["", scene.show(equation)]]));
  if (!unchanged) lines.push("the sides reduce to");
  if (!unchanged || !fitsOnALine || path.length > 1) lines.push(...table(rows));
  return {
    code: "not-equal",
    message: [...lines, ...blocks.map(({ reason }) => reason)].join("\n"),
    label: "needs both sides to reduce to the same term",
    ...(adviseHypothesis(scene, equation) ?? adviseRewrite(scene, equation) ?? adviseStuck(blocks, path.at(-1))),
  };
}

/** The locals that live code can name. */
function usableLocals(view: View): Local[] {
  return view.locals
    .slice(-MOST_LOCALS)
    .filter(({ quantity, binder, level }) => quantity !== "erased" && view.names.lastIndexOf(binder.name) === level);
}

/** A fix may bring in a use of `local` only if that cannot be one use too many. */
function useOf(scene: Scene, { quantity, binder }: Local, text: string): Advice["fix"] {
  const words = spanText(scene.setting.declaration.span).split(/[^\w.]+/);
  const isFree =
    quantity === "reusable" || (isWritten(binder) && words.filter((word) => word === binder.name).length === 1);
  return isFree ? replace(scene.span, text) : undefined;
}

export function adviseHypothesis(scene: Scene, goal: Value): Advice | undefined {
  const local = usableLocals(scene).findLast(({ type }) => scene.fits(type, goal));
  if (local === undefined) return undefined;
  const { name } = local.binder;
  const isProof = scene.whnf(goal)?.kind === "equation";
  // Any proof of an equation will do, but which value is meant is for the user to say.
  return { hint: `${quoted(name)} has this very type`, fix: isProof ? useOf(scene, local, name) : undefined };
}

function adviseRewrite(scene: Scene, goal: Equation): Advice | undefined {
  for (const local of usableLocals(scene).reverse()) {
    const { type, binder } = local;
    const known = scene.whnf(type);
    if (known?.kind !== "equation") continue;
    const rewrites = [
      [binder.name, known],
      [symmetric(scene, known).join(binder.name), flipped(known)],
    ] as const;
    for (const [evidence, equation] of rewrites) {
      const motive = motiveFor(scene, goal, equation);
      if (motive === undefined || !scene.equal(...sidesAfter(scene, motive, equation.left))) continue;
      const proof = `%${evidence} : ${printMotive(scene, motive)}; {==}`;
      if (!isWritable(proof) || (equation !== known && !canFlip(scene))) continue;
      return { hint: `rewrite with ${quoted(binder.name)} first: ${quoted(proof)}`, fix: useOf(scene, local, proof) };
    }
  }
  return undefined;
}

const CONCRETE: ReadonlySet<Term["kind"]> = new Set(["constructor", "nat", "u32", "f32", "string"]);

function adviseStuck(blocks: readonly Block[], differing: Parts | undefined): Advice {
  // No match helps a call that never unfolds.
  const cause = (blocks.find((block) => block.cause.kind === "call") ?? blocks[0])?.cause;
  if (cause?.kind === "variable") {
    const name = quoted(cause.binder.name);
    const isLeftOver = cause.type?.kind === "datatype" && cause.type.excluded.length > 0;
    return {
      hint: isLeftOver
        ? `a catch-all case does not tell the checker what ${name} is: write a case for each constructor`
        : `match on ${name} so that the call reduces in each case, or rewrite with a lemma about it`,
    };
  }
  if (cause !== undefined || differing === undefined) return {};
  const unknown = differing.terms.find(({ kind }) => kind === "variable");
  const concrete = differing.terms.filter(({ kind }) => CONCRETE.has(kind));
  if (concrete.length === 2 && !differing.view.print(concrete[0]).includes("…"))
    return { hint: "these are different values: check the claim, and the defs that it uses" };
  if (unknown === undefined) return {};
  const way = concrete.length > 0 ? "match on it, or rewrite" : "rewrite";
  return { hint: `${quoted(differing.view.print(unknown))} may be any value: ${way} with a hypothesis about it` };
}

export function rewriteMismatch(scene: Scene, problem: ProblemOf<"rewrite-mismatch">): Wording {
  const { goal, found, equation, term } = problem;
  const right = scene.mention(equation.right);
  const lines = [
    `this rewrite's motive does not give the goal when \`_\` is ${right}`,
    `the evidence proves ${scene.mention(equation)}, and \`_\` stands for its right side`,
    ...contrastTypes(scene, ["the goal", "the motive gives"], goal, found),
  ];
  const wording = { code: "rewrite-mismatch", message: lines.join("\n") };
  if (term.kind !== "rewrite") return wording;
  const span = motiveBody(term.motive).span;
  if (scene.fits(apply(scene.evaluate(term.motive), [equation.left, REFL]), goal)) {
    const [before, after] = symmetric(scene, equation);
    const reversed = quoted(before + shortText(term.evidence, "…") + after);
    lines[0] = "this rewrite runs the wrong way: the goal has the left side of the equation where the motive has `_`";
    return {
      code: "rewrite-reversed",
      message: lines.join("\n"),
      span: term.evidence.span,
      label: `this replaces ${right} by ${scene.mention(equation.left)}`,
      hint: `turn the equation round: ${reversed}`,
      fix: isWritable(before) && canFlip(scene) ? surround(term.evidence.span, before, after) : undefined,
    };
  }
  const motive = motiveFor(scene, goal, equation);
  const backwards = motive === undefined && motiveFor(scene, goal, flipped(equation)) !== undefined;
  const hint = motive
    ? `write the goal with \`_\` in place of ${right}: ${quoted(printMotive(scene, motive))}`
    : backwards
      ? `the goal holds only the equation's left side: turn the equation round with \`Equal.sym\``
      : `${right} does not occur in the goal, so this equation has nothing to rewrite`;
  return { ...wording, span, label: "the motive", hint };
}

export function notAnEquation(scene: Scene, { type, term }: ProblemOf<"not-an-equation">): Wording {
  const { span } = term.kind === "rewrite" ? term.evidence : term;
  const isLemma = scene.whnf(type)?.kind === "functionType";
  return {
    code: "not-an-equation",
    message: `a rewrite needs a proof of an equation, but ${excerpt(span, "this")} has type ${scene.mention(type)}`,
    span,
    hint: isLemma ? "apply it to its arguments, so that it proves one particular equation" : undefined,
  };
}

export function flipped(equation: Equation): Equation {
  return { ...equation, left: equation.right, right: equation.left };
}

/** The text before and after a proof of `equation` that makes it prove the flipped one. */
export function symmetric(view: View, { type, left, right }: Equation): [string, string] {
  return [`Equal.sym(${[type, left, right].map((part) => view.show(part)).join(", ")}, `, ")"];
}

export function canFlip(scene: Scene): boolean {
  return scene.setting.program.modules.some(({ inBase }) => inBase);
}

export function shortText({ span }: Term, otherwise: string): string {
  return excerpt(span, "") === "" ? otherwise : spanText(span);
}

function motiveBody(motive: Term): Term {
  return motive.kind === "lambda" && motive.body.kind === "lambda" ? motive.body.body : motive;
}

const POSITION = "\0position";

/**
 * `goal` with a marker for each occurrence of the equation's right side, as it is written or else once reduced.
 * It is best if the goal shows both sides, since the rewrite then makes them alike.
 */
function motiveFor(view: View, goal: Value, { left, right }: Equation): Term | undefined {
  const motives = [(value: Value) => view.folded(value), (value: Value) => view.reduced(value)].flatMap((read) => {
    const [whole, kept, target] = [read(goal), view.print(read(left)), view.print(read(right))];
    const found = new Set<string>();
    const mark = (term: Term): Term => {
      const text = view.print(term);
      if (text !== target && text !== kept)
        return mapSubterms(term, (subterm, passed) => (passed > 0 ? subterm : mark(subterm)));
      found.add(text);
      return text === target ? { kind: "hole", name: POSITION, span: term.span } : term;
    };
    const motive = whole && mark(whole);
    return found.has(target) ? { motive, hasBoth: found.has(kept) } : [];
  });
  return (motives.find(({ hasBoth }) => hasBoth) ?? motives[0])?.motive;
}

function printMotive(view: View, motive: Term): string {
  return view.print(motive).replaceAll(`?${POSITION}`, "_");
}

/** The sides of the equation `motive`, with `value` at its markers. */
function sidesAfter(view: View, motive: Term, value: Value): [Value, Value] {
  const replacement = view.folded(value);
  const fill = (term: Term): Term =>
    term.kind === "hole" && term.name === POSITION ? (replacement ?? term) : mapSubterms(term, fill);
  const filled = fill(motive);
  const [left, right] = filled.kind === "equation" ? [filled.left, filled.right] : [filled, motive];
  return [view.evaluate(left), view.evaluate(right)];
}
