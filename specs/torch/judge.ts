// Compares what the compiled Bend gives with what PyTorch gave.

import { resolve } from "node:path";
import { loadSafetensors, type Tensor } from "bendts/runtime";
import { type Case, type CaseFile, type Comparison, elementsOf, type ModelCase, type Stored } from "./cases.js";
import type { Compiled } from "./compile.js";
import { perform, Refusal } from "./operations.js";

const WEIGHTS = ["fc1.weight", "fc1.bias", "fc2.weight", "fc2.bias"];

/** Why a case failed. Undefined if it passed. */
export type Fault = string | undefined;

function agrees(got: number, want: number, comparison: Comparison): boolean {
  if (comparison === "exact" || !Number.isFinite(want)) return Object.is(got, want);
  return Math.abs(got - want) <= comparison.atol + comparison.rtol * Math.abs(want);
}

function difference(what: string, got: Tensor, want: Stored, comparison: Comparison): Fault {
  if (String(got.shape) !== String(want.shape)) return `${what} has the shape [${got.shape}], not [${want.shape}]`;
  const [found, wanted] = [got.data(), elementsOf(want)];
  if (found.length !== wanted.length) return `${what} has ${found.length} elements, not ${wanted.length}`;
  const at = found.findIndex((element, index) => !agrees(element, wanted[index], comparison));
  const show = (element: number) => (Object.is(element, -0) ? "-0" : element);
  return at < 0 ? undefined : `element ${at} of ${what} is ${show(found[at])}, not ${show(wanted[at])}`;
}

function compare(results: Tensor[], { error, output = [], compare, grads = [], grad_compare }: Case): Fault {
  if (error) return `it gave a value, and no ${error} error`;
  const wanted = [
    ...[output].flat().map((want, index) => ({ what: `output ${index}`, want, by: compare })),
    ...grads.flatMap((want, index) => (want ? [{ what: `gradient ${index}`, want, by: grad_compare }] : [])),
  ];
  if (results.length !== wanted.length) return `it gave ${results.length} tensors, not ${wanted.length}`;
  return wanted.map(({ what, want, by }, index) => difference(what, results[index], want, by)).find(Boolean);
}

function judgeCase(bend: Compiled, testCase: Case): Fault {
  try {
    const { op, args, inputs, upstream } = testCase;
    return compare(perform(bend, { op, args, inputs, upstream }), testCase);
  } catch (error) {
    if (!(error instanceof Refusal)) return String(error);
    return error.errorClass === testCase.error ? undefined : `it was refused (${error.errorClass}): ${error.message}`;
  }
}

function judgeModel(bend: Compiled, { file, input, logits, compare }: ModelCase, folder: string): Fault {
  try {
    const saved = loadSafetensors(resolve(folder, file));
    const weights = WEIGHTS.map((name): Stored => {
      const weight = saved.get(name);
      return { dtype: "f32", shape: [...weight.shape], data: [...new Uint32Array(weight.data().buffer)] };
    });
    return difference(
      "the logits",
      perform(bend, { op: "model", args: {}, inputs: [input, ...weights] })[0],
      logits,
      compare,
    );
  } catch (error) {
    return String(error);
  }
}

/** The report on a file that lies in `folder`. A model counts only if it fails, so that what passed is cases. */
export function judge(bend: Compiled, { cases, model }: CaseFile, folder: string): { lines: string[]; ok: boolean } {
  const lines = cases.flatMap((testCase) => {
    const fault = judgeCase(bend, testCase);
    return fault ? [`FAIL ${testCase?.id}: ${fault}`] : [];
  });
  const passed = cases.length - lines.length;
  const modelFault = model ? judgeModel(bend, model, folder) : undefined;
  if (modelFault) lines.push(`FAIL model: ${modelFault}`);
  const failed = lines.length;
  if (model && !modelFault) lines.push(`The weights in ${model.file} give PyTorch's logits.`);
  return { lines: [...lines, `${passed} passed, ${failed} failed`], ok: failed === 0 };
}
