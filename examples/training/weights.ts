// Between a model's parameters, which are a Bend tuple of tensors, and the named tensors of a safetensors file.

import type { Safetensors, Tensor, Unit } from "bendts/runtime";

export type Params = Unit | { readonly $: "Tuple"; readonly fst: Tensor; readonly snd: Params };

/** The parameters under their names, which are given in the order of the model's shapes. */
export function named(params: Params, [name, ...more]: readonly string[]): Record<string, Tensor> {
  return params.$ === "Unit" ? {} : { [name]: params.fst, ...named(params.snd, more) };
}

/** The saved parameters. The file must have each name, in the shape that it has in `like`. */
export function restored<P extends Params>(like: P, [name, ...more]: readonly string[], file: Safetensors): P {
  if (like.$ === "Unit") return like;
  return { ...like, fst: file.get(name, like.fst.shape), snd: restored(like.snd, more, file) };
}

/** `layer.weight` and `layer.bias` for each layer. */
export const weightsAndBiases = (...layers: string[]): string[] =>
  layers.flatMap((layer) => [`${layer}.weight`, `${layer}.bias`]);
