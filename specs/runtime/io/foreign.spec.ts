import { expect, test } from "vitest";
import { done, fail, pair, toList } from "../../../runtime/core/index.js";
import { foreignEffects, runIO } from "../../../runtime/io/index.js";

const load = (...setUps) => foreignEffects(...setUps.map((setUp) => ({ setUp, location: import.meta.url })));

/** Performs the one effect of a script. */
const perform = (handlerOf, args = [], convert = undefined) =>
  runIO(load((scope) => scope.io_eff("effect", handlerOf(scope)))("effect", args, convert));

test("an effect gets its arguments, and answers with the helpers", async () => {
  expect(
    await perform(
      ({ io_done, io_tup }) =>
        (a, b) =>
          io_done(io_tup(a, b, 3)),
      [1, 2],
    ),
  ).toEqual(done(pair(1, pair(2, 3))));
  expect(
    await perform(
      ({ io_fail }) =>
        () =>
          io_fail(22),
    ),
  ).toEqual(fail(pair(22, "Invalid argument")));
  expect(
    await perform(
      ({ io_fail }) =>
        () =>
          io_fail(9999),
    ),
  ).toEqual(fail(pair(9999, "errno 9999")));
  expect(
    await perform(
      ({ require }) =>
        () =>
          require("node:path").posix.join("a", "b"),
    ),
  ).toBe("a/b");
});

test("the helpers convert between text, bytes and lists", () => {
  expect.assertions(3);
  load(({ io_bytes, io_text, io_list, io_unlist }) => {
    expect(io_list(io_bytes("éa"), 2)).toEqual(toList([0xc3, 0xa9]));
    expect(io_text(io_unlist(toList([0xc3, 0xa9, 0x61])), 2)).toBe("é");
    expect(io_unlist(toList([256]))).toBeNull();
  });
});

test("a task waits until its script queues it, at once or from a callback, and its answer is converted", async () => {
  expect(
    await perform(
      ({ io_push }) =>
        (k) =>
          void io_push(k, 0.1, false),
      [],
      Math.fround,
    ),
  ).toBe(Math.fround(0.1));
  expect(
    await perform(
      ({ io_push }) =>
        (k) =>
          void setTimeout(() => io_push(k, "later", false), 2),
    ),
  ).toBe("later");
});

test("io_park_on asks again at its deadline", async () => {
  let asked = 0;
  const polling =
    ({ io_park_on }) =>
    (k) => {
      const park = () => io_park_on(-1, false, k, () => (++asked < 3 ? park() : asked), performance.now() + 1);
      return park();
    };
  expect(await perform(polling)).toBe(3);
  await expect(
    perform(
      ({ io_park_on }) =>
        (k) =>
          io_park_on(0, false, k, () => 1),
    ),
  ).rejects.toThrow("needs a deadline");
});

test("an effect is registered exactly once, and its exception ends the program", async () => {
  const register = ({ io_eff }) => io_eff("twice", () => 1);
  expect(() => load(register, register)).toThrow("bend: the foreign effect twice is registered twice");
  await expect(runIO(load(register)("other", []))).rejects.toThrow("no script registers the foreign effect other");
  await expect(perform(() => () => JSON.parse("{"))).rejects.toThrow(SyntaxError);
});

test("a script in a CommonJS bundle, which has no location, can still require", async () => {
  const setUp = ({ io_eff, require }) => io_eff("effect", () => require("node:path").posix.sep);
  expect(await runIO(foreignEffects({ setUp, location: undefined })("effect", []))).toBe("/");
});
