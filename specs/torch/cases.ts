// A file of reference cases, in the form that fixtures/README.md describes.

import { readFileSync } from "node:fs";

export type Stored = { dtype: "f32" | "int" | "bool"; shape: number[]; data: number[] };
export type Comparison = "exact" | { rtol: number; atol: number };

/** All that an operation is told of a case: nothing here is an answer. */
export type Question = { op: string; args: object; inputs: Stored[]; upstream?: Stored };

export type Case = Question & {
  id: string;
  error?: string;
  output?: Stored | Stored[];
  compare: Comparison;
  grads?: (Stored | null)[];
  grad_compare: Comparison;
};

export type ModelCase = { file: string; input: Stored; logits: Stored; compare: Comparison };
export type CaseFile = { model?: ModelCase | null; cases: Case[] };

export function readCases(path: string): CaseFile {
  const file = JSON.parse(new TextDecoder().decode(readFileSync(path)));
  if (!Array.isArray(file?.cases)) throw new Error("it has no list of `cases`");
  return file;
}

export function elementsOf({ dtype, data }: Stored): Float32Array {
  return dtype === "f32" ? new Float32Array(Uint32Array.from(data).buffer) : Float32Array.from(data);
}
