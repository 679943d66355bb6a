// Between a model's parameters, which are a Bend tuple of tensors, and the named tensors of a safetensors file.

import type { Unit } from "../../core/values.js";
import { showValue } from "../print.js";
import type { Tensor } from "../tensor.js";
import type { Safetensors } from "./codec.js";

/** What a `Model.Tensors(shapes)` is in TypeScript. */
export type Params = Unit | { readonly $: "Tuple"; readonly fst: Tensor; readonly snd: Params };

/** The parameters under `names`, which go in the order of the model's shapes. */
export function nameParams(params: Params, names: readonly string[]): Record<string, Tensor> {
  return Object.fromEntries(tensorsOf("nameParams", params, names).map((tensor, index) => [names[index], tensor]));
}

/** The parameters that `file` holds under `names`. Each must have the shape that it has in `like`. */
export function restoreParams<P extends Params>(like: P, names: readonly string[], file: Safetensors): P {
  const saved = tensorsOf("restoreParams", like, names).map(({ shape }, index) => file.get(names[index], shape));
  return saved.reduceRight<Params>((snd, fst) => ({ $: "Tuple", fst, snd }), { $: "Unit" }) as P;
}

function tensorsOf(callee: string, params: Params, names: readonly string[]): Tensor[] {
  const tensors: Tensor[] = [];
  let rest = params;
  for (; rest?.$ === "Tuple"; rest = rest.snd) tensors.push(rest.fst);
  if (rest?.$ !== "Unit") {
    throw new TypeError(`${callee}: expected a tuple of tensors that ends in Unit, but found ${showValue(rest)}`);
  }
  if (names.length !== tensors.length || new Set(names).size < names.length) {
    throw new RangeError(`${callee}: expected ${tensors.length} different names, but found ${JSON.stringify(names)}`);
  }
  return tensors;
}
