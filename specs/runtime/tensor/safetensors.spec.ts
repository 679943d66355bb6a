import { lstatSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  decodeSafetensors,
  encodeSafetensors,
  loadSafetensors,
  saveSafetensors,
  tensor,
} from "../../../runtime/tensor/public.js";
import { folderWith } from "../../support/folder.js";
import { expectBits } from "./support.js";

function file(header, data = Buffer.alloc(0), claimed = undefined) {
  const json = Buffer.from(typeof header === "string" ? header : JSON.stringify(header));
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(claimed ?? json.length)).buffer), json, data]);
}
const entry = (shape, begin, end, dtype = "F32") => ({ dtype, shape, data_offsets: [begin, end] });
const words = (x) => Array.from(new Uint32Array(x.data().buffer));

test("a saved file reads back bit for bit, whatever its names and shapes", () => {
  const path = join(folderWith({}), "poids é.safetensors");
  const awkward = Uint32Array.from(
    { length: 40 },
    (_, at) => [0x80000000, 0x7fa00001, 0xffc12345, 1][at % 4] + (at >> 2),
  );
  const tensors = Object.fromEntries([
    ['é "\\:{', tensor(new Float32Array(awkward.buffer), [5, 8])],
    ["__proto__", tensor(2.5)],
    ["empty", tensor([], [0, 3])],
  ]);
  saveSafetensors(path, tensors, { step: "12" });
  const loaded = loadSafetensors(path);
  expect([loaded.names, loaded.metadata]).toEqual([Object.keys(tensors), { step: "12" }]);
  for (const [name, x] of Object.entries(tensors)) expect(words(loaded.get(name, x.shape))).toEqual(words(x));
  expect(words(loaded.get(loaded.names[0]))).toEqual(Array.from(awkward));
  expect(readFileSync(path).equals(encodeSafetensors(tensors, { step: "12" }))).toBe(true);
});

test("the bytes are those that the format describes", () => {
  const header = '{"w":{"dtype":"F32","shape":[1,2],"data_offsets":[0,8]}}'.padEnd(56);
  const expected = file(header, Buffer.from("0000803f000000c0", "hex"));
  expect(expected.equals(encodeSafetensors({ w: tensor([[1, -2]]) }))).toBe(true);
});

test("a file that PyTorch wrote opens", () => {
  const weights = loadSafetensors(new URL("./fixtures/pytorch.safetensors", import.meta.url));
  expect(weights.names.toSorted()).toEqual(["fc1.bias", "fc1.weight", "fc2.bias", "fc2.weight"]);
  expect(weights.get("fc1.weight").shape[0]).toBe(weights.get("fc1.bias").shape[0]);
});

test("every F16 and BF16 value is widened exactly, wherever its bytes lie", () => {
  const halves = Uint16Array.from({ length: 65536 }, (_, half) => half);
  const value = (fractionBits) => (half) => {
    const [unit, top] = [2 ** fractionBits, 2 ** (15 - fractionBits) - 1];
    const [exponent, fraction] = [(half >> fractionBits) & top, half % unit];
    const finite = (exponent ? 1 + fraction / unit : (2 * fraction) / unit) * 2 ** (exponent - (top >> 1));
    return (half >> 15 ? -1 : 1) * (exponent < top ? finite : fraction ? NaN : Infinity);
  };
  const header = { flag: entry([1], 0, 1, "BOOL"), half: entry([65536], 1, 131073, "F16") };
  const data = Buffer.concat([Buffer.of(1), Buffer.from(halves.buffer), Buffer.from(halves.buffer)]);
  const loaded = decodeSafetensors(file({ brain: entry([65536], 131073, 262145, "BF16"), ...header }, data));
  expectBits(loaded.get("half").data(), Array.from(halves, value(10)));
  expectBits(loaded.get("brain").data(), Array.from(halves, value(7)));
  expect(() => loaded.get("flag")).toThrow('"flag" is BOOL; only F32, F16 and BF16 can be read');
});

test("a missing name and a wrong shape are named", () => {
  const loaded = decodeSafetensors(encodeSafetensors({ weight: tensor([[1, 2]]) }).buffer);
  expect(() => loaded.get("constructor")).toThrow('has no tensor "constructor"; it has "weight"');
  expect(() => loaded.get("weight", [2, 1])).toThrow('"weight" has the shape [1, 2], not [2, 1]');
});

const bytes = (length) => Buffer.alloc(length);
const one = JSON.stringify(entry([1], 0, 4));

test.each([
  [bytes(3), "it has only 3 bytes"],
  [file({}, bytes(0), 2n ** 63n), "its header claims 9223372036854775808 bytes, over the limit"],
  [file({}, bytes(0), 5000), "it is truncated: its header ends at byte 5008 of 10"],
  [file("[]"), "its header does not begin with {"],
  [file('{"w":'), "its header is not JSON"],
  [file(`{"w":${one},"\\u0077":${one}}`, bytes(4)), 'its header names "w" twice'],
  [file({ __metadata__: { step: 1 } }), "__metadata__ must map names to strings"],
  [file({ w: 3 }), '"w" must be described by an object, not 3'],
  [file({ w: entry([1], 0, 4, "toString") }, bytes(4)), '"w" has the unknown dtype "toString"'],
  [file({ w: entry([-1], 0, 4) }, bytes(4)), 'the shape of "w" must be an array of whole numbers'],
  [file({ w: entry([1], 4, 0) }, bytes(4)), 'the data_offsets of "w" must be two whole numbers in increasing order'],
  [file({ w: entry([1e6, 1e6], 0, 4) }, bytes(4)), '"w" is F32 [1000000, 1000000], which takes 4000000000000 bytes'],
  [file({ w: entry([1e9], 0, 4e9) }, bytes(4)), 'it is truncated: "w" ends at byte 40000000'],
  [file({ v: entry([2], 0, 8), w: entry([1], 4, 8) }, bytes(8)), 'the data of "w" overlaps'],
  [file({ w: entry([1], 4, 8) }, bytes(8)), '4 bytes before "w" belong to no tensor'],
  [file({ w: entry([1], 0, 4) }, bytes(9)), "its last 5 bytes belong to no tensor"],
])("bad file %# is refused by name", (content, reason) => {
  const path = join(folderWith({}), "bad.safetensors");
  writeFileSync(path, content);
  expect(() => loadSafetensors(path)).toThrow(`${path} is not a valid safetensors file: ${reason}`);
});

test("a save that fails leaves the old file and no other, and one that works follows a link", () => {
  const folder = folderWith({ "model.safetensors": "old" });
  const [path, link] = ["model.safetensors", "latest"].map((name) => join(folder, name));
  expect(() => saveSafetensors(path, { w: tensor(1), b: [1] })).toThrow('expected a tensor for "b", found an array');
  expect(() => saveSafetensors(path, { __metadata__: tensor(1) })).toThrow("reserves the name");
  for (const unnamed of [new Map(), Promise.resolve({}), { $: "Unit" }]) {
    expect(() => saveSafetensors(path, unnamed)).toThrow("expected a plain object of named tensors");
  }
  expect(() => saveSafetensors(path, {}, new Map([["epoch", "3"]]))).toThrow("in a plain object");
  expect(() => saveSafetensors(join(folder, "no", "w"), {})).toThrow("its folder is missing");
  expect([readdirSync(folder), readFileSync(path, "utf8")]).toEqual([["model.safetensors"], "old"]);

  symlinkSync(path, link);
  saveSafetensors(link, { w: tensor(1) });
  expect([lstatSync(link).isSymbolicLink(), loadSafetensors(path).names]).toEqual([true, ["w"]]);
});

test("a file of another kind is quoted, so that it can be recognised", () => {
  const page = new TextEncoder().encode("<!doctype html>\n<title>Not found</title>");
  expect(() => decodeSafetensors(page)).toThrow('it begins "<!doctype html>.<title>Not found');
});

test("any view of the bytes can be decoded", () => {
  const { buffer } = encodeSafetensors({ w: tensor([1, 2]) });
  expect([...decodeSafetensors(new DataView(buffer)).get("w").data()]).toEqual([1, 2]);
});
