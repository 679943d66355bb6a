// `bendts/runtime/tensor`: what emitted modules call to compute with tensors. Users import from `bendts/runtime`.

export { shapeAt, unwrapIndices, unwrapTensor, wrapTensor } from "./boundary.js";
export { consume, get, type TensorBuffer } from "./buffer.js";
export { contract } from "./contract.js";
export { contractWindows } from "./convolution.js";
export { type Elementwise, elementwise, view } from "./elementwise.js";
export { type BoolLane, bool, type F32Lane, f32, type Lane, type U32Lane, u32 } from "./expression.js";
export { along, position } from "./operands.js";
export { folding, type Reduction, reducing } from "./reductions.js";
export { enterRegion, keepBuffers, leaveRegion, sweepRegion } from "./regions.js";
export { gather, scatterAdd } from "./rows.js";
export { fold, pack, reduce, tabulate, unpack } from "./scalar.js";
export type { Tensor } from "./tensor.js";
export { concat, windows, windowsAdd } from "./windows.js";
