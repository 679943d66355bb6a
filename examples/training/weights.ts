// The names under which a model's parameters are saved.

/** `layer.weight` and `layer.bias` for each layer. */
export const weightsAndBiases = (...layers: string[]): string[] =>
  layers.flatMap((layer) => [`${layer}.weight`, `${layer}.bias`]);
