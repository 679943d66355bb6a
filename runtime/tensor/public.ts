// The names about tensors that `bendts/runtime` offers to users.

export { type TensorData, tensor } from "./create.js";
export { decodeSafetensors, encodeSafetensors, type Safetensors } from "./safetensors/codec.js";
export { loadSafetensors, saveSafetensors } from "./safetensors/files.js";
export { nameParams, type Params, restoreParams } from "./safetensors/params.js";
export { configure, type Settings } from "./settings.js";
export type { Tensor } from "./tensor.js";
