// What live code may mention: the order of declarations, descent, and calls of templates.

import type { GlobalTerm, Term } from "../core/terms.js";
import { check } from "./check.js";
import type { Definition } from "./definitions.js";
import { columnsOf, descends } from "./descent.js";
import { checkType } from "./infer.js";
import { Judgement, type Subject } from "./judgement.js";
import { Rejection } from "./problems.js";
import { type Instance, instanceKey, instantiate, LONGEST_INSTANCE_CHAIN } from "./templates.js";
import { type Context, depthOf, type Value } from "./values.js";

/** `infer.global`, for dead code. Live code also needs `checkLiveMention`. */
export function inferGlobal(j: Judgement, term: GlobalTerm, context: Context): Value {
  const { name } = term;
  const { declaration } = j.mention(name);
  if (declaration === undefined) j.reject(term, context, { code: "unknown-name", name });
  if (declaration.kind !== "datatype") return j.evaluator.evaluate(declaration.type, undefined);
  if (declaration.parameters.length > 0) j.reject(term, context, { code: "datatype-as-def", name });
  return j.evaluator.evaluate(declaration.sort, undefined);
}

export function templateCountOf({ declaration }: Definition): number {
  return declaration === undefined || declaration.kind === "datatype" ? 0 : declaration.templateCount;
}

/** A `~` argument of a live call, in the empty context: live by `template.nested`, else dead by `template.call`. */
export function checkTemplateArgument(j: Judgement, argument: Term, type: Value, context: Context): void {
  const { barrier } = j;
  j.barrier = depthOf(context);
  check(j, argument, type, context, isGeneric(j.subject));
  j.barrier = barrier;
}

/** `term` is the live mention of `global`, with the arguments that are applied directly to it. */
export function checkLiveMention(
  j: Judgement,
  term: Term,
  global: GlobalTerm,
  args: readonly Term[],
  context: Context,
): void {
  const { name } = global;
  const definition = j.evaluator.definitions.get(name);
  const templateCount = templateCountOf(definition);
  if (args.length < templateCount) {
    j.reject(term, context, { code: "template-arguments", name, expected: templateCount, found: args.length });
  }
  if (templateCount > 0 && !isGeneric(j.subject)) {
    checkTemplateCall(j, term, definition, args.slice(0, templateCount), args.slice(templateCount), context);
  } else if (j.subject.kind === "declaration" && j.subject.definition === definition) {
    checkSelfCall(j, term, args, context);
  } else if (!isUsable(j, definition)) {
    j.reject(term, context, { code: "not-available", name }, global.span);
  }
}

function isGeneric(subject: Subject): boolean {
  return subject.kind === "declaration" && subject.templateCount > 0;
}

/** `order.live`, for a global other than the one being checked. */
function isUsable(j: Judgement, { declaration, body, settledAt }: Definition): boolean {
  const isForeign = body !== undefined && body.foreign.length > 0;
  return (
    settledAt < j.evaluator.now || declaration?.kind === "datatype" || declaration?.inBase || isForeign || j.unsafe
  );
}

/** `descent.call` */
function checkSelfCall(j: Judgement, term: Term, written: readonly Term[], context: Context): void {
  if (j.unsafe) return;
  const columns = columnsOf(j.path);
  const args = j.evaluator.evaluateAll(written, context, 0);
  const at = descends(j.evaluator, columns, args);
  if (at !== true) j.reject(term, context, { code: "no-descent", name: j.subject.definition.name, columns, args, at });
}

/** `template.call`, `template.instance` and `template.recursion`. */
function checkTemplateCall(
  j: Judgement,
  term: Term,
  template: Definition,
  written: readonly Term[],
  others: readonly Term[],
  context: Context,
): void {
  const { name, declaration } = template;
  const { substitution, instances } = j.session;
  // A template that failed has had its error, and has no instances.
  if (template.failed && template.settledAt < j.evaluator.now) return;
  const tree = j.evaluator.availableTree(template);
  if (tree === undefined || declaration === undefined || declaration.kind === "datatype") {
    j.reject(term, context, { code: "not-available", name });
  }
  const args = written.map((argument) => substitution.close(substitution.contractAll(argument)));
  const key = instanceKey(name, args);
  if (j.subject.kind === "instance" && j.subject.key === key) {
    checkSelfCall(j, term, others, context);
    j.observer?.instantiated(j.subject.instance);
    return;
  }
  let instance = instances.get(key);
  if (instance === undefined) {
    instance = instantiate(substitution, template, declaration.type, tree, args);
    checkNewInstance(j, term, instance, key, context);
    instances.set(key, instance);
  }
  j.observer?.instantiated(instance);
}

function checkNewInstance(j: Judgement, term: Term, instance: Instance, key: string, context: Context): void {
  const { template } = instance;
  let chain = 0;
  for (let outer: Subject | undefined = j.subject; outer?.kind === "instance"; outer = outer.neededBy) {
    if (outer.key === key) j.reject(term, context, { code: "template-cycle", name: template.name });
    if (++chain >= LONGEST_INSTANCE_CHAIN) j.reject(term, context, { code: "limit", limit: "instance-chain" });
  }
  const inner = new Judgement(j.session, {
    kind: "instance",
    definition: template,
    instance,
    key,
    neededBy: j.subject,
  });
  try {
    check(inner, instance.tree, checkType(inner, instance.type, undefined), undefined, true, instance.arity);
  } catch (error) {
    if (!(error instanceof Rejection)) throw error;
    inner.problems.push(error.problem);
  }
  const [cause] = inner.problems;
  if (cause?.code === "limit") j.reject(term, context, { code: "limit", limit: cause.limit });
  if (cause !== undefined) j.reject(term, context, { code: "template-instance", name: template.name, cause });
}
