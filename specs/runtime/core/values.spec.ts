import fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as core from "../../../runtime/core/index.js";

describe("text", () => {
  test("any codes survive side by side", () => {
    const code = fc.oneof(
      fc.integer({ min: 0xd700, max: 0xe100 }),
      fc.nat(0x120000),
      fc.integer({ min: 0, max: 2 ** 32 - 1 }),
    );
    const property = fc.property(fc.array(code), (codes) => {
      expect(core.toArray(core.stringToList(core.stringOfCodes(codes))).map(core.charToU32)).toEqual(codes);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test("a far index counts characters, whether or not a wide one comes before it", () => {
    const text = `${"a".repeat(30)}😀${"b".repeat(30)}`;
    for (let index = 0; index < 70; index++) {
      expect(core.stringDrop(text, index)).toBe([...text].slice(index).join(""));
    }
  });

  test("what is no scalar value crosses the boundary as one U+FFFD", () => {
    expect(core.textIn("\ude00\udc00😀\ud83d")).toBe("\ufffd\ufffd😀\ufffd");
    expect(core.textOut(core.stringOfCodes([0x1f600, 0xde00, 0x110000, 97]))).toBe("😀\ufffd\ufffda");
  });
});

describe("arrays", () => {
  test("halves are copies, and a join is typed if either half is", () => {
    const array = new Float32Array([1, 2, 3, 4]);
    const [low, high] = [core.lowHalf(array), core.highHalf(array)];
    array.fill(0);
    expect(core.joinHalves(high, low)).toStrictEqual(new Float32Array([3, 4, 1, 2]));
    expect(core.joinHalves([1], new Uint32Array([2]))).toStrictEqual(new Uint32Array([1, 2]));
    expect(core.joinHalves([[1]], [[2]])).toStrictEqual([[1], [2]]);
  });

  test("unequal halves and too great a depth are fatal", () => {
    expect(() => core.joinHalves([1], [2, 3])).toThrow("bend: runtime fail-stop");
    expect(core.arraySize(31)).toBe(2 ** 31);
    expect(() => core.arraySize(32)).toThrow("bend: an array past the deepest block class 31");
    expect(() => core.arrayNew(27, "cell")).toThrow(core.FatalError);
  });
});

test("lists convert at any length, from any iterable", () => {
  expect(core.toArray(core.toList(new Uint8Array(200_000))).length).toBe(200_000);
  expect(core.toArray(core.toList(new Set("aba")))).toEqual(["a", "b"]);
});

describe("arguments", () => {
  test("a good one becomes the value that Bend has", () => {
    expect([core.checkNat(-0, "f", "x"), core.checkF32(0.1, "f", "x")]).toEqual([0, Math.fround(0.1)]);
    expect([core.checkChar("😀", "f", "x"), core.checkChar("\ud800", "f", "x")]).toEqual(["😀", "\ufffd"]);
    const cells = new Float32Array(2);
    expect(core.checkF32Array(cells, "f", "x")).toBe(cells);
    expect(core.checkU32Array([1, 2], "f", "x")).toStrictEqual(new Uint32Array([1, 2]));
  });

  test.each([
    [
      core.checkNat,
      2 ** 48,
      RangeError,
      "x to be a Nat (a whole number from 0 to 281474976710655), but found 281474976710656",
    ],
    [core.checkNat, 1n, TypeError, "found the bigint 1n"],
    [core.checkU32, 1.5, RangeError, "found 1.5"],
    [core.checkU32, -1, RangeError, "found -1"],
    [core.checkU32, NaN, RangeError, "found NaN"],
    [core.checkF32, "1", TypeError, 'f: expected x to be an F32 (a number), but found "1"'],
    [core.checkBool, undefined, TypeError, "found undefined"],
    [core.checkString, ["a"], TypeError, "found a value of type Array"],
    [core.checkChar, "ab", RangeError, 'found "ab"'],
    [core.checkArray, Object.create(null), TypeError, "found a value of type Object"],
    [core.checkArray, [1, 2, 3], RangeError, "a power of two, but found length 3"],
    [core.checkF32Array, new Float32Array(0), RangeError, "found length 0"],
    [core.checkU32Array, [1, -2], RangeError, "each cell of x to be a U32"],
  ])("bad argument %# is refused, in words that name it", (check, value, kind, message) => {
    expect(() => check(value, "f", "x")).toThrow(kind);
    expect(() => check(value, "f", "x")).toThrow(message);
  });
});
