import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { expect, test } from "vitest";
import { exportedName } from "../../compiler/emit/names.js";
import { built, exportsOf, projectWith, typeErrors } from "../support/built.js";

const KEYWORDS = ["class", "delete", "default", "await", "yield", "eval", "arguments", "this", "null", "then"];
const GLOBALS = ["Math", "Float32Array", "undefined", "NaN", "Object", "require", "__proto__", "constructor", "any"];
const OURS = ["checkU32", "natAdd", "NIL", "f_unchecked", "a.b", "a_b", "a.b.c", "value", "string", "of", "async"];
const NAMES = [...KEYWORDS, ...GLOBALS, ...OURS];

const LOCALS = NAMES.filter((name) => !name.includes("."));
const source = `import Base
type number is Data:
  Odd{__proto__: U32, constructor: U32, x.y: U32, class: U32, _: U32, length: U32}
  toString{}
type Generator is Data:
  Extract{Generator: number}
${NAMES.map((name, at) => `def ${name}(x: U32) -> U32: U32.add(U32.mul(x, 1), ${at})`).join("\n")}
def locals(${LOCALS.map((name) => `${name}: Nat`).join(", ")}) -> List<Nat> & Array<F32>:
  ([${LOCALS.map((name) => `Nat.add(${name}, 1n)`).join(", ")}], Array.new(F32, 1n, F32.sqrt(2.0)))
def turn(record: number) -> number:
  match record:
    case Odd{a, b, c, d, e, f}: Odd{f, a, b, c, d, e}
    case toString{}: toString{}
# */ throw 1; /* </script> @ts-ignore \u2028 throw 2 \r throw 3 //# source${"MappingURL"}=x
def text(x: U32) -> String:
  # @ts-expect-error \u2028 throw 4
  U32.show(x) ++ "\\"; throw 5; //\\n\\\\ \`\${1}\` </script> \u2028\u202e*/"
`;

test("keywords, globals and the compiler's own names are safe, in TypeScript and when run", async () => {
  const files = built(source);
  expect(typeErrors(files)).toBe("");
  expect(files["main.ts"]).not.toMatch(/@ts-|<\/script|[\u2028\u202e\r]|# sourceMappingURL=x/);

  const module = await import(pathToFileURL(`${projectWith(built(source, { js: true }))}/main.js`).href);
  for (const loaded of [module, exportsOf(source)]) {
    for (const [at, name] of NAMES.entries()) expect(loaded[exportedName(name)](100), name).toBe(100 + at);
    expect(loaded.locals(...LOCALS.keys()).fst.tail.head).toBe(2);
    expect(loaded.text(1)).toBe(`1"; throw 5; //\n\\ \`\${1}\` </script> \u2028\u202e*/`);
    const fields = { $: "Odd", ["__proto__"]: 1, constructor: 2, "x.y": 3, class: 4, _: 5, length: 6 };
    expect(JSON.stringify(loaded.turn(fields))).toBe(
      '{"$":"Odd","__proto__":6,"constructor":1,"x.y":2,"class":3,"_":4,"length":5}',
    );
  }
});

test("a name that TypeScript allows is kept, and the rule never makes two names equal", () => {
  expect(["Math", "__proto__", "delete", "List.map"].map(exportedName)).toEqual([
    "Math",
    "__proto__",
    "delete$",
    "List$map",
  ]);
  const name = fc.array(fc.constantFrom("class", "a", "_", "a_", "new"), { minLength: 1, maxLength: 3 });
  const differ = fc.property(
    name,
    name,
    (a, b) => (a.join(".") === b.join(".")) === (exportedName(a.join(".")) === exportedName(b.join("."))),
  );
  fc.assert(differ, { seed: 1, numRuns: 500 });
});
