// The wording of what goes wrong with templates and their `~` arguments.

import { listed, plural, quoted } from "../wording.js";
import { signature } from "./calls.js";
import type { ProblemOf, Scene, Wording } from "./scene.js";

export function templateArguments(scene: Scene, { name, expected, found }: ProblemOf<"template-arguments">): Wording {
  const names = scene.parameters(name).slice(found, expected);
  const missing = listed(names.map(({ binder }) => quoted(`~${binder.name}`)));
  const needed = plural(expected, "template argument");
  return {
    code: "template-arguments",
    message: [
      `${scene.name(name)} needs ${needed} wherever it is used, but is given ${found || "none"}`,
      `  ${signature(scene, name)}`,
    ].join("\n"),
    hint: `a template is not a value until it has them: pass ${missing}`,
  };
}

export function templateLocal(scene: Scene, { local }: ProblemOf<"template-local">): Wording {
  const { name, span } = local.binder;
  const isParameter = scene.parameters(scene.setting.declaration.name).some(({ binder }) => binder.name === name);
  const promote = isParameter
    ? `make it a template parameter too, ${quoted(`~${name}`)}, at the front of this def, or `
    : "";
  return {
    code: "template-local",
    message: `${quoted(name)} is a local variable, so it cannot appear in a template argument`,
    label: "a `~` argument is filled in before the program runs",
    related: [{ span, message: "bound here" }],
    hint: `${promote}pass its value as an ordinary argument`,
  };
}

export function templateSplit(scene: Scene): Wording {
  const { term } = scene;
  const scrutinee = term.kind === "matcher" || term.kind === "emptyMatcher" ? term.scrutinee : undefined;
  return {
    code: "template-split",
    message: `${scrutinee ? quoted(scrutinee.name) : "this"} is a template parameter, so it cannot be matched`,
    span: scrutinee?.span,
    hint: "make it an ordinary parameter, or pass it to a def that matches on it",
  };
}

export function templateNames({ binder }: ProblemOf<"template-names">): Wording {
  return {
    code: "template-names",
    message: `two template parameters are called ${quoted(binder.name)}`,
    span: binder.span,
    hint: "rename one of them",
  };
}

export function templateCycle(scene: Scene, { name }: ProblemOf<"template-cycle">): Wording {
  return {
    code: "template-cycle",
    message: `this needs copies of ${scene.name(name)}, with different \`~\` arguments, that call each other`,
    hint: "a template may call itself only with the very `~` arguments that it was given",
  };
}

/** `cause` is the wording of what is wrong inside the instance, with its place. */
export function templateInstance(
  scene: Scene,
  { name }: ProblemOf<"template-instance">,
  cause: Required<Pick<Wording, "span">> & Wording,
): Wording {
  if (cause.code === "template-cycle") {
    return { ...cause, span: scene.span, related: [{ span: cause.span, message: "the cycle closes here" }] };
  }
  const [headline, ...details] = cause.message.split("\n");
  const advice = new Map([
    [
      "used-twice",
      "a lambda is copied into the template as text, so its `+` is lost: " +
        "annotate it, `~{+x => … : A -> B}`, or pass a def",
    ],
    ["let-needs-type", "the argument is copied into the template as text: annotate it, `~{value : T}`"],
    ["cannot-infer", "the argument is copied into the template as text: annotate it, `~{value : T}`"],
  ]);
  return {
    code: "template-instance",
    message: [`with these \`~\` arguments, ${scene.name(name)} does not check: ${headline}`, ...details].join("\n"),
    label: "the arguments are filled in here",
    related: [{ span: cause.span, message: cause.label ?? "this then fails" }, ...(cause.related ?? [])],
    hint: advice.get(cause.code) ?? cause.hint,
  };
}
