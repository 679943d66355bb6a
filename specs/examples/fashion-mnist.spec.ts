import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { readDataset } from "../../examples/fashion-mnist/data.js";
import { lossCurve } from "../../examples/training/curve.js";
import { folderWith } from "../support/folder.js";
import { trainer } from "./trainers.js";

const [IMAGES, LABELS] = ["train-images-idx3-ubyte.gz", "train-labels-idx1-ubyte.gz"];

function idx(shape: number[], data: ArrayLike<number>): Buffer {
  const header = Buffer.alloc(4 + 4 * shape.length);
  for (const [at, word] of [0x0800 + shape.length, ...shape].entries()) header.writeUInt32BE(word, 4 * at);
  return gzipSync(Buffer.concat([header, Uint8Array.from(data)]));
}

/** An image's class is the height of its one bright band. */
function bands(part: string, count: number) {
  const labels = Array.from({ length: count }, (_, image) => image % 10);
  const pixels = labels.flatMap((label) =>
    Array.from({ length: 784 }, (_, at) => (Math.floor(at / 78) === label ? 200 : 60)),
  );
  return {
    [`${part}-images-idx3-ubyte.gz`]: idx([count, 28, 28], pixels),
    [`${part}-labels-idx1-ubyte.gz`]: idx([count], labels),
  };
}

describe("the driver", () => {
  const { train, typeCheck } = trainer("fashion-mnist", "mlp.bend", "convnet.bend");

  test("passes tsc --strict", () => expect(typeCheck()).toMatchObject({ status: 0, stdout: "" }));

  test.each(["mlp", "convnet"])("the %s learns, repeats its bits, and saves what it learnt", (model) => {
    const cwd = folderWith({ ...bands("train", 300), ...bands("t10k", 70) });
    const run = (...args: string[]) => train(cwd, ".", "--model", model, ...args);
    const weights = (out: string) => readFileSync(join(cwd, out, `${model}.safetensors`));
    expect(run()).toMatchObject({ status: 0, stderr: "", stdout: expect.stringMatching(/epoch 3: .* 100\.00%/) });
    expect(readFileSync(join(cwd, `out/${model}-loss.svg`), "utf8")).toMatch(/points="([\d.]+,[\d.]+ ?){15}"/);
    run("--out", "again");
    expect(weights("again").equals(weights("out"))).toBe(true);
    expect(run("--seed", "2", "--epochs", "0", "--load", `out/${model}.safetensors`).stdout).toBe(
      "test accuracy 100.00%\n",
    );
  });

  test("says how to get the files", () => {
    const stderr = expect.stringMatching(/^error: .* is missing\.\n.*apt-get install dataset-fashion-mnist.*\n.*\n$/);
    expect(train(folderWith(), ".")).toMatchObject({ status: 1, stderr });
  });
});

test.each([
  [IMAGES, "it is not a whole gzip file", Buffer.from("<html>Not Found</html>")],
  [IMAGES, "it is not a whole gzip file", idx([2, 28, 28], new Uint8Array(1568)).subarray(0, -10)],
  [IMAGES, "it ends inside its header", gzipSync(Buffer.of(0, 0, 8, 3))],
  [IMAGES, "it is not an IDX file of bytes of rank 3", idx([20], new Uint8Array(20))],
  [IMAGES, "its items are 32 by 32, not 28 by 28", idx([2, 32, 32], new Uint8Array(2048))],
  [IMAGES, "it claims 4000000000 items", idx([4e9, 28, 28], [])],
  [IMAGES, "it claims 0 items", idx([0, 28, 28], [])],
  [IMAGES, "it holds 3 of the 784000000 bytes", idx([1e6, 28, 28], [1, 2, 3])],
  [IMAGES, "it holds more than the 1568 bytes", idx([2, 28, 28], new Uint8Array(1e6))],
  [IMAGES, "has 1 images, but", idx([1, 28, 28], new Uint8Array(784))],
  [LABELS, "has the label 10", idx([2], [3, 10])],
])("a bad %s is refused by name: %s", async (name, reason, content) => {
  const folder = folderWith({ ...bands("train", 2), [name]: content });
  await expect(readDataset(folder, "train")).rejects.toThrow(new RegExp(`${name}.*${reason}`));
});

test("a loss curve stays small, and leaves out what is not finite", () => {
  expect(lossCurve(Array(100_000).fill(1)).length).toBeLessThan(10_000);
  for (const losses of [[], [0], [2, Number.NaN, Infinity]]) expect(lossCurve(losses)).not.toMatch(/NaN|Infinity/);
});
