// `bendts/runtime/core`: what pure emitted code calls. The twin of Base's `X.y_z` is named `xYZ`.

export * from "./arguments.js";
export * from "./arrays.js";
export * from "./characters.js";
export * from "./conversions.js";
export * from "./fatal.js";
export * from "./floats.js";
export * from "./integers.js";
export * from "./maps.js";
export * from "./saved.js";
export * from "./stack.js";
export * from "./strings.js";
export * from "./text-stacks.js";
export * from "./values.js";
export * from "./words.js";
