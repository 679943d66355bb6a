// The wording of types that cannot be copied where copying is asked for: `+x`, and the fields of a `Data` type.

import type { Datatype } from "../../core/declarations.js";
import type { Binder, Term } from "../../core/terms.js";
import { typeOfHead } from "../../kernel/kinds.js";
import { DATA, type Value } from "../../kernel/values.js";
import { replace } from "../../source/edits.js";
import { spanText } from "../../source/source.js";
import { excerpt, quoted } from "../wording.js";
import type { Advice, ProblemOf, Scene, Wording } from "./scene.js";

/** Whether a value of `type` may be bound by `+x`. As in `kind.as-written`, no def is unfolded. */
export function isData(scene: Scene, type: Value): boolean {
  const kind = scene.attempt((evaluator) => typeOfHead(evaluator, type));
  return kind !== undefined && scene.fits(kind, DATA);
}

/** Why values of `type` cannot be copied, and what to do about it. */
export function whyNotData(scene: Scene, type: Value): string {
  const written = scene.expose(type);
  const head = scene.whnf(type);
  const shown = scene.mention(type);
  if (head?.kind === "functionType") {
    return "no function can be copied: to call one many times, take it as a template parameter, `~f`";
  }
  if (written.kind === "variable") {
    return `${shown} may be a type that cannot be copied: declare it as ${quoted(`${written.binder.name}: Data`)}`;
  }
  if (head?.kind === "kind" || head?.kind === "quant") return "types and quantities are only passed erased: use `-`";
  if (head?.kind !== "datatype") return `${shown} is declared as a \`Type\`, and only \`Data\` can be copied`;
  const { name, args } = head;
  const inBase = scene.book.global(name)?.inBase;
  if (isData(scene, head)) {
    const def = written.kind === "call" ? scene.name(written.definition.name) : undefined;
    return def
      ? `${def} is declared to give a \`Type\`, and is not unfolded for this: declare it \`-> Data\``
      : `the kind is read off the type as it is written: write ${scene.mention(head)} here`;
  }
  if (inBase && name.text === "Array")
    return "an array has one owner: take it back from each call, or use `Array.clone`";
  const parameters = scene.parameters(name);
  if (parameters[0]?.type.kind === "quant") {
    const reusable = args.map((arg, at): Value => (parameters[at].type.kind === "quant" ? DATA.grade : arg));
    const form = scene.mention({ ...head, args: reusable });
    return `the form of this type that can be copied is ${form}, if its parts can be`;
  }
  return `${scene.name(name)} is not declared \`is Data\`, which needs fields that can all be copied`;
}

export function notReusable(scene: Scene, { binder, type }: { binder: Binder; type: Value }): Wording {
  return {
    code: "not-reusable",
    message: `${quoted(binder.name)} is marked \`+\`, but a value of type ${scene.mention(type)} cannot be copied`,
    span: binder.span,
    hint: whyNotData(scene, type),
  };
}

/** The term is a type, of a kind that does not fit. */
export function kindMismatch(scene: Scene, found: Value, expected: Value): Wording | undefined {
  if (scene.whnf(found)?.kind !== "kind" || scene.whnf(expected)?.kind !== "kind") return undefined;
  const { term, setting } = scene;
  const [wanted, given] = [scene.mention(expected), scene.mention(found)];
  const type = scene.evaluate(term);
  const { declaration } = setting;
  const field = declaration.kind === "datatype" ? fieldOfType(declaration, term) : undefined;
  if (field?.quantity === "reusable") return notReusable(scene, { binder: field, type });
  if (declaration.kind === "datatype" && field !== undefined) {
    const owner = scene.name(declaration.name);
    return {
      code: "field-kind",
      message: `${owner} is declared ${wanted}, but its field ${quoted(field.name)} may not be copyable`,
      label: `has kind ${given}`,
      related: [{ span: declaration.sort.span, message: `each field must be ${wanted} too` }],
      ...adviseField(scene, declaration, type),
    };
  }
  return {
    code: "kind-mismatch",
    message: `expected a type of kind ${wanted}, but ${excerpt(term.span, "this")} has kind ${given}`,
    hint: scene.fits(expected, DATA)
      ? whyNotData(scene, type)
      : "`Data` fits every kind, and `Kind(q)` fits only itself and `Type`",
  };
}

function fieldOfType({ constructors }: Datatype, type: Term): Binder | undefined {
  return constructors.flatMap(({ fields }) => fields).find((field) => field.type === type)?.binder;
}

function adviseField(scene: Scene, { sort }: Datatype, type: Value): Advice {
  if (spanText(sort.span) !== "Data") {
    return {
      hint: "a type that holds a `Kind(a)` and a `Kind(b)` is `Kind(a <&> b)`; one that holds a `Type` is `Type`",
    };
  }
  const alternative = scene.whnf(type)?.kind === "functionType" ? "" : `\notherwise, ${whyNotData(scene, type)}`;
  return {
    hint: `declare the type \`is Type\`, so that it is never copied${alternative}`,
    fix: replace(sort.span, "Type"),
  };
}

export function notAKind(scene: Scene, { found }: ProblemOf<"not-a-kind">): Wording {
  return {
    code: "not-a-kind",
    message: `expected a kind after \`is\`, but found ${scene.mention(found)}`,
    hint: "write `Data` if its values may be copied, `Type` if not, or `Kind(q)` to leave that to a parameter",
  };
}
