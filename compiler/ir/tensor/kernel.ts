// A call of the tensor runtime, as the emitter is handed it. It is plain data, so equal kernels have equal JSON.

/** One value of a formula. Operands are the numbers of earlier steps. */
export type Step =
  | Readonly<{ kind: "input"; index: number }>
  /** The digits of a number or the word for a boolean, since JSON has neither infinities nor -0. */
  | Readonly<{ kind: "constant"; type: "f32" | "u32" | "bool"; text: string }>
  /** An operation of the runtime's lanes, such as `f32.add`. */
  | Readonly<{ kind: "operation"; operation: string; operands: readonly number[] }>;

/** What is computed for one element. The last step is the result. The names are only suggestions. */
export type Formula = Readonly<{ inputs: readonly string[]; steps: readonly Step[]; names: readonly string[] }>;

/** `maker(...formulas)`, which a module states once. */
export type Kernel = Readonly<{
  name: string;
  maker: "elementwise" | "folding" | "reducing";
  formulas: readonly Formula[];
}>;

/** How the operands of an operation are arranged in the call. A number stands for that operand. */
export type Layout =
  | number
  | Readonly<{ kind: "array"; items: readonly Layout[] }>
  | Readonly<{ kind: "record"; keys: readonly string[]; items: readonly Layout[] }>
  /** Of a kernel, or of the export of `bendts/runtime/tensor` that has this name. */
  | Readonly<{ kind: "call"; callee: Kernel | string; items: readonly Layout[] }>;
