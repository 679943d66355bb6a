// The tensor package checks from source, and its laws can fail: each is refuted when its definition is broken.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "pathe";
import { expect, test } from "vitest";
import { diagnose } from "../../compiler/report/describe.js";
import { check, expectAccepted, PROJECT } from "../support/check.js";
import { PACKAGE } from "./tensor-programs.js";

const FOLDER = join(import.meta.dirname, "../../stdlib", PACKAGE);
const SOURCES: Record<string, string> = Object.fromEntries(
  readdirSync(FOLDER, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".bend"))
    .map((path) => [join(path), readFileSync(join(FOLDER, path), "utf8")]),
);

test("every module checks, with nothing taken on trust", () => {
  const imports = Object.keys(SOURCES).map((path, number) => `import ./${path} as M${number}\n`);
  expectAccepted({ ...SOURCES, "main.bend": imports.join("") });
});

/** Each def that has an error, as `file:name`. */
function refuted(sources: Record<string, string>, entry: string): string[] {
  return diagnose(check(sources, entry)).map(({ span }) => {
    const names = [...span.source.text.slice(0, span.start).matchAll(/^def ([\w.]+)/gm)];
    return `${span.source.path.replace(`${PROJECT}/`, "")}:${names.at(-1)?.[1]}`;
  });
}

// biome-ignore format: one case a line
test.each([
  ["buffer", "tabulate_get", "buffer", "count, env, 0n)", "count, env, 1n)"],
  ["shape", "unflatten_offset", "shape", "Nat.div(position, size(rest))", "Nat.mod(position, size(rest))"],
  ["create", "arange_at", "tensor", "start + step *", "start - step *"],
  ["create", "set_at", "tensor", "Nat.is_eq(position, target)", "Nat.is_le(position, target)"],
  ["tensor", "zip_with_at", "tensor", "f(env, left, right)", "f(env, right, left)"],
  ["tensor", "view_read", "kernels", "Shape.pick(axes, index)", "Shape.pick(axes, [])"],
  ["tensor", "sum_at", "tensor", "reduce(~F32.add, 0.0", "reduce(~F32.add, 1.0"],
  ["tensor", "contract_of", "kernels", "view.cell(a, loops), view.cell(b, loops)", "view.cell(b, loops), view.cell(a, loops)"],
  ["sums", "ordered_series", "order", "k, env, start), term(env, k)", "k, env, start), term(env, 1n+k)"],
  ["elementwise", "lt_at", "elementwise", "F32.is_lt", "F32.is_le"],
  ["layout", "slice_at", "layout", "length, 0n, start, count", "length, start, 0n, count"],
  ["layout", "permute_at", "layout", "Axes.find_all(Axes.all(shape), order)", "order"],
  ["layout", "concat_at", "kernels", "Nat.sub(k, left)", "k"],
  ["span", "windows_add_at", "kernels", "t <> Span.reaching(", "t <> Span.source("],
  ["reduce", "max_at", "reduce", "~Math.maximum", "~F32.max"],
  ["argmax", "locate_at", "reduce", "F32.is_eq(x, wanted)", "F32.is_le(x, wanted)"],
  ["groups", "group_at", "reduce", "Shape.join(dropped(shape, keep), keep)", "Shape.join(keep, dropped(shape, keep))"],
  ["indices", "gather_at", "kernels", "row_number(Buffer.get(ids, i)) <> more", "i <> more"],
  ["linear", "linear_at", "nn", "E.add([m, n], T.matmul", "E.sub([m, n], T.matmul"],
  ["softmax", "softmax_of", "nn", "share = E.reciprocal", "share = E.neg"],
  ["layer_norm", "inverse_deviation_at", "nn", "F32.add(variance, e)", "variance"],
  ["losses", "nll_at", "nn", "F32.neg(l)", "l"],
  ["random", "dropout_at", "nn", "(1.0 - rate)", "rate"],
  ["attention", "hide_future_at", "attention", "F32.is_lt(i, j)", "F32.is_lt(j, i)"],
  ["conv", "conv2d_at", "conv", "across), 0.0, x)", "across), 1.0, x)"],
  ["pool", "max_pool2d_at", "conv", "F32.neg(Math.infinity())", "0.0"],
  ["grad", "chain_chained", "tape", "body_back(g, None{} <> grads)", "body_back(g, grads)"],
  ["grad", "contributions_add", "tape", "T.Tensor{b}, g)", "g, T.Tensor{b})"],
  ["grad", "linear_gradients", "rules/nn", "u => T.sum([n], 0n, m, g)", "u => Reduce.mean([n], 0n, m, g)"],
  ["optim", "adam_at", "optim", "square / weight", "square * weight"],
  ["checked", "from_values_refuses", "checked", "Nat.is_eq(count,", "Nat.is_ge(count,"],
])("laws/%s: %s fails when %s.bend is broken", (laws, law, module, right, wrong) => {
  const [path, entry] = [`${module}.bend`, `laws/${laws}.bend`];
  expect(SOURCES[path]).toContain(right);
  const failures = refuted({ ...SOURCES, [path]: SOURCES[path].replace(right, wrong) }, entry);
  expect(failures).toContain(`${entry}:${law}`);
  // The broken definition itself still checks.
  expect(failures.filter((failure) => !failure.startsWith("laws/"))).toEqual([]);
});
