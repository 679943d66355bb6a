// The part of the compiler that the library loads only to build.

export { buildPrograms } from "../emit/build.js";
export { bundleProgram } from "../emit/bundle.js";
export { stemOf } from "../emit/paths.js";
export { CompileError } from "../ir/compile.js";
