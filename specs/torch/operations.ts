// Puts each reference operation to the compiled Bend. Only shapes and axes are worked out here, never an element.

import { type Tensor, tensor, toArray, toList } from "bendts/runtime";
import { elementsOf, type Question, type Stored } from "./cases.js";
import type { Answer, Any, Compiled } from "./compile.js";
import {
  axisOf,
  broadcastShape,
  clamp,
  countUpTo,
  inferShape,
  isScalarsAxis,
  keepSizes,
  type Shape,
  sizeOf,
} from "./conventions.js";

const ERROR_CLASSES: Record<string, string> = {
  BadShape: "shape",
  BadAxis: "axis",
  BadIndex: "index",
  EmptyAxis: "empty",
};

/** A `Fail` from one of the library's checked forms. */
export class Refusal extends Error {
  readonly errorClass: string;

  constructor(problem: { $: string; message: string }) {
    super(problem.message);
    this.errorClass = ERROR_CLASSES[problem.$];
  }
}

type Upstream = { $: "Some"; value: Any } | { $: "None" };
/** One number, alone or in a list, serves both axes of an image. */
type Pair = number | Shape;
type Reducing = { axis?: number | number[] | null; keepdim?: boolean };

/** Gives the value and then, if there is an upstream, the gradients of the float inputs. */
type Operation = (inputs: Tensor[], args: never, upstream: Upstream) => Tensor[];

const NONE: Upstream = { $: "None" };
const USUAL_RATE = 1e-3;
const REDUCTIONS = { mean: { $: "Mean" }, sum: { $: "Sum" }, none: { $: "Each" } };
type Loss = { reduction?: keyof typeof REDUCTIONS };

const tensorOf = (stored: Stored): Tensor => tensor(elementsOf(stored), stored.shape);
const any = (x: Tensor): Any => ({ $: "Any", shape: toList(x.shape), tensor: x });
const rank = (x: Tensor): number => x.shape.length;
const common = (inputs: Tensor[]) => toList(broadcastShape(inputs.map(({ shape }) => shape)));

function settle(ask: () => Answer): Tensor[] {
  try {
    const answer = ask();
    if (answer.$ === "Fail") throw new Refusal(answer.error);
    return toArray(answer.value).map((result) => result.tensor);
  } catch (error) {
    // A negative size never reaches a checked form: the export refuses it, as no `Nat`.
    const isNoSize = error instanceof RangeError && error.message.includes("to be a Nat");
    throw isNoSize ? new Refusal({ $: "BadShape", message: error.message }) : error;
  }
}

/** The `Slide` down an image, and the one across it. */
function slides(size: Pair, stride: Pair, padding: Pair): object[] {
  return [0, 1].map((axis) => {
    const along = (pair: Pair) => (typeof pair === "number" ? pair : (pair[axis] ?? pair[0] ?? 1));
    return { $: "Slide", size: along(size), stride: along(stride), padding: along(padding) };
  });
}

function operationsOf(bend: Compiled): Record<string, Operation> {
  const call = (name: string, ...args: unknown[]): Tensor[] => settle(() => bend[name](...args));
  const cast = (x: Tensor, shape: Shape): Tensor => call("cast", any(x), toList(shape))[0];
  const reshape = (x: Tensor, shape: Shape): Tensor => call("reshape", any(x), toList(shape), NONE)[0];
  const permute = (x: Tensor, order: Shape): Tensor => call("permute", any(x), toList(order), NONE)[0];

  /** Runs on the inputs under other shapes, and gives each gradient back under its input's own. */
  function regrouped(inputs: Tensor[], shapes: Shape[], result: Shape, run: (inputs: Any[]) => Tensor[]): Tensor[] {
    const [value, ...gradients] = run(inputs.map((x, index) => any(reshape(x, shapes[index]))));
    return [reshape(value, result), ...gradients.map((gradient, index) => reshape(gradient, inputs[index].shape))];
  }

  /** One image, which has no axis for the batch, runs as a batch of one. */
  function onImages(x: Tensor, run: (images: Any) => Tensor[]): Tensor[] {
    if (rank(x) !== 3) return run(any(x));
    return run(any(reshape(x, [1, ...x.shape]))).map((result, index) =>
      index < 2 ? reshape(result, result.shape.slice(1)) : result,
    );
  }

  function reduction(name: string): Operation {
    return ([x], { axis = null, keepdim = false }: Reducing, g) => {
      const named = [axis ?? []].flat();
      if (axis === null || (named.length === 1 && isScalarsAxis(x.shape, named[0])))
        return regrouped([x], [[sizeOf(x.shape)]], [], ([flat]) => call(name, flat, 0, g));
      // An empty list stands for every axis.
      const axes = named.length === 0 ? [...x.shape.keys()] : named.map((one) => axisOf(one, rank(x)));
      const [value, ...gradients] = Array.isArray(axis)
        ? call(`${name}_over`, any(x), toList(axes), g)
        : call(name, any(x), axes[0], g);
      const kept = x.shape.map((size, index) => (axes.includes(index) ? 1 : size));
      return [keepdim ? reshape(value, kept) : value, ...gradients];
    };
  }

  const each = (names: string, operation: (name: string) => Operation): Record<string, Operation> =>
    Object.fromEntries(names.split(" ").map((name) => [name, operation(name)]));

  return {
    ...each(
      "zeros ones full",
      (name) =>
        (inputs, { shape }: { shape: Shape }) =>
          call(name, toList(shape), ...inputs.map(any)),
    ),
    arange: (_, { start, stop, step }: Record<string, number>) =>
      call("arange", countUpTo(start, stop, step), start, step),
    eye: (_, { n }: { n: number }) => call("eye", n),

    ...each(
      "neg abs relu sqrt reciprocal floor exp log tanh sigmoid sin cos",
      (name) =>
        ([x], _, g) =>
          call(name, any(x), g),
    ),
    ...each(
      "add sub mul div pow maximum minimum eq ne lt le gt ge",
      (name) => (inputs, _, g) => call(name, common(inputs), ...inputs.map(any), g),
    ),
    where: (inputs, _, g) => call("select", common(inputs), ...inputs.map(any), g),
    gelu: ([x], { approximate }: { approximate?: string }, g) =>
      call(approximate === "tanh" ? "gelu_tanh" : "gelu", any(x), g),

    reshape: ([x], { shape }: { shape: Shape }, g) =>
      call("reshape", any(x), toList(inferShape(shape, sizeOf(x.shape))), g),
    broadcast_to: ([x], { shape }: { shape: Shape }, g) =>
      call("broadcast_to", any(x), toList(keepSizes(shape, x.shape)), g),
    permute: ([x], { axes }: { axes: Shape }, g) =>
      call("permute", any(x), toList(axes.map((axis) => axisOf(axis, rank(x)))), g),
    transpose: ([x], { axes }: { axes: Shape }, g) =>
      axes.every((axis) => isScalarsAxis(x.shape, axis))
        ? regrouped([x], [[1]], [], ([one]) => call("transpose", one, 0, 0, g))
        : call("transpose", any(x), ...axes.map((axis) => axisOf(axis, rank(x))), g),
    slice: ([x], args: { axis: number } & Record<string, number | null>, g) => {
      const axis = axisOf(args.axis, rank(x));
      const length = x.shape[axis] ?? 0;
      const [start, stop, step] = [clamp(args.start ?? 0, length), clamp(args.stop ?? length, length), args.step ?? 1];
      return call("slice", any(x), axis, start, countUpTo(start, Math.max(start, stop), step), step, g);
    },
    concat: ([first, ...rest], { axis }: { axis: number }, g) =>
      call("concat", any(first), toList(rest.map(any)), axisOf(axis, rank(first)), g),

    ...each("sum mean max argmax", reduction),
    ...each(
      "softmax log_softmax",
      (name) =>
        ([x], { axis }: { axis: number }, g) =>
          isScalarsAxis(x.shape, axis)
            ? regrouped([x], [[1]], [], ([one]) => call(name, one, 0, g))
            : call(name, any(x), axisOf(axis, rank(x)), g),
    ),

    matmul: ([a, b], _, g) => {
      // A vector is a row on the left and a column on the right, and that axis is not in the result.
      const [left, right] = [rank(a) === 1 ? [1, ...a.shape] : a.shape, rank(b) === 1 ? [...b.shape, 1] : b.shape];
      const batch = broadcastShape([left.slice(0, -2), right.slice(0, -2)]);
      const product = [...batch, left.at(-2) ?? 1, right.at(-1) ?? 1];
      const result = [...batch, ...a.shape.slice(-2, -1), ...(rank(b) > 1 ? b.shape.slice(-1) : [])];
      return regrouped([a, b], [left, right], result, (matrices) => call("matmul", toList(product), ...matrices, g));
    },
    layer_norm: ([x, weight, bias], { eps }: { eps: number }, g) => {
      const lead = x.shape.slice(0, -rank(weight));
      const row = [sizeOf(weight.shape)];
      const inputs = [cast(x, [...lead, ...weight.shape]), weight, cast(bias, weight.shape)];
      return regrouped(inputs, [[...lead, ...row], row, row], x.shape, (flat) => call("layer_norm", eps, ...flat, g));
    },
    embedding: (inputs, _, g) => call("embedding", ...inputs.map(any), g),
    conv2d: (inputs, { stride = 1, padding = 0 }: Record<string, Pair>, g) => {
      const [x, weight, bias = call("zeros", toList(weight.shape.slice(0, 1)))[0]] = inputs;
      const windows = slides(weight.shape.slice(2), stride, padding);
      const results = onImages(x, (images) => call("conv2d", ...windows, images, any(weight), any(bias), g));
      return results.slice(0, 1 + inputs.length);
    },
    max_pool2d: ([x], { kernel_size: size, stride, padding = 0 }: Record<string, Pair>, g) =>
      onImages(x, (images) => call("max_pool2d", ...slides(size, stride ?? size, padding), images, g)),
    mse_loss: (inputs, { reduction = "mean" }: Loss, g) =>
      call("mse_loss", REDUCTIONS[reduction], common(inputs), ...inputs.map(any), g),
    cross_entropy: ([logits, labels], { reduction = "mean" }: Loss, g) => {
      // The classes lie along axis 1, or along the only one. The library has them last, after one axis of rows.
      const axes = [...logits.shape.keys()];
      const order = [...axes.slice(0, 1), ...axes.slice(2), ...axes.slice(1, 2)];
      const moved = permute(logits, order);
      const lead = moved.shape.slice(0, -1);
      const rows = any(reshape(cast(labels, lead), [sizeOf(lead)]));
      const [value, ...gradients] = regrouped(
        [moved],
        [[sizeOf(lead), ...moved.shape.slice(-1)]],
        reduction === "none" ? lead : [],
        ([flat]) => call("cross_entropy", REDUCTIONS[reduction], flat, rows, g),
      );
      const back = axes.map((axis) => order.indexOf(axis));
      return [value, ...gradients.map((gradient) => permute(gradient, back))];
    },

    train_sgd: (inputs, { steps, lr: rate = USUAL_RATE, momentum: decay }: Record<string, number>) =>
      call("train", steps, decay ? { $: "Momentum", rate, decay } : { $: "Sgd", rate }, ...inputs.map(any)),
    train_adam: (inputs, args: { steps: number; lr?: number; betas?: number[]; eps?: number }) => {
      const { steps, lr: rate = USUAL_RATE, betas: [beta1, beta2] = [0.9, 0.999], eps: epsilon = 1e-8 } = args;
      const settings = { $: "Settings", rate, beta1, beta2, epsilon };
      return call("train", steps, { $: "Adam", settings }, ...inputs.map(any));
    },
    model: (inputs) => call("model", ...inputs.map(any)),
  };
}

/** The outputs and then the gradients. It throws a `Refusal` if the library refuses. */
export function perform(bend: Compiled, { op, args, inputs, upstream }: Question): Tensor[] {
  const operations = operationsOf(bend);
  if (!Object.hasOwn(operations, op)) throw new Error(`there is no operation called ${op}`);
  const g: Upstream = upstream ? { $: "Some", value: any(tensorOf(upstream)) } : NONE;
  return operations[op](inputs.map(tensorOf), args as never, g);
}
