import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Bigram } from "../../examples/transformer/bigram.js";
import { readCorpus } from "../../examples/transformer/corpus.js";
import { loadSafetensors } from "../../runtime/index.js";
import { folderWith } from "../support/folder.js";
import { trainer } from "./trainers.js";

const TEXT = "the café sat on the mat 😀\n".repeat(60);
const corpusOf = (content: string | Uint8Array) => readCorpus(join(folderWith({ "a.txt": content }), "a.txt"));

describe("the driver", () => {
  const { train, typeCheck } = trainer("transformer", "model.bend");

  test("passes tsc --strict", () => expect(typeCheck()).toMatchObject({ status: 0, stdout: "" }));

  test("learns, saves, and writes the same text from the saved weights", () => {
    const cwd = folderWith({ "a.txt": TEXT });
    const ending = (stdout: string) => stdout.slice(stdout.indexOf("In all"));
    const trained = train(cwd, "a.txt", "--steps", "12", "--write", "30");
    expect(trained).toMatchObject({ status: 0, stderr: "" });
    const [, loss, written] = /^In all: loss (\S+) .*\n\n([\s\S]*)\n$/.exec(ending(trained.stdout));
    expect(Number(loss)).toBeLessThan(0.8 * Math.log(new Set(TEXT).size));
    expect([...written].map((character) => TEXT.includes(character))).toEqual(Array(30).fill(true));
    expect(readFileSync(join(cwd, "out/transformer-loss.svg"), "utf8")).toContain("<polyline");
    const saved = loadSafetensors(join(cwd, "out/transformer.safetensors"));
    expect(saved.get("block2.narrow.weight").shape).toEqual([256, 64]);
    expect(saved.get("output.bias").shape).toEqual([new Set(TEXT).size]);

    const load = () => train(cwd, "a.txt", "--steps", "0", "--write", "30", "--load", "out/transformer.safetensors");
    expect(load().stdout).toBe(ending(trained.stdout));
    writeFileSync(join(cwd, "a.txt"), TEXT.replaceAll("é", "x"));
    expect(load()).toMatchObject({ status: 1, stderr: expect.stringMatching(/^error: .* this text's alphabet\n$/) });
  });
});

test("a text gives the same numbers however it was saved, and its last tenth is held out", () => {
  const clean = corpusOf(TEXT);
  expect(corpusOf(`\uFEFF${TEXT.replaceAll("\n", "\r\n").trimEnd()}`)).toEqual(clean);
  expect([...clean.heldOut].map((number) => clean.alphabet[number]).join("")).toBe(TEXT.slice(-TEXT.length / 10));
  expect(clean.training).toHaveLength(9 * clean.heldOut.length);
});

test("a file that is missing, short or not UTF-8 is refused by its cause", () => {
  expect(() => readCorpus(folderWith())).toThrow("there is no file");
  expect(() => corpusOf("")).toThrow("is too short");
  expect(() => corpusOf(Buffer.from(TEXT, "latin1"))).toThrow("is not UTF-8");
  expect(() => corpusOf(Buffer.from(`\uFEFF${TEXT}`, "utf16le"))).toThrow("is not UTF-8");
});

test("the bigram adds one to each count", () => {
  const bigram = new Bigram(3, Uint32Array.of(0, 1, 0, 1, 1));
  expect(bigram.loss(Uint32Array.of(0, 1, 2, 0))).toBeCloseTo(-Math.log((3 / 5) * (1 / 5) * (1 / 3)) / 3, 12);
});

test("an accent is one character, however it was composed", () => {
  expect(corpusOf("cafe\u0301 ".repeat(200)).alphabet.join("")).toBe("\n acfé");
});
