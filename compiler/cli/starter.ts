// The files of the project that `bendts init` writes.

const BEND = `import Base

# Puts \`back\` after \`front\`.
def join(front: List<Nat>, back: List<Nat>) -> List<Nat>:
  match front:
    case []:
      back
    case first <> rest:
      first <> join(rest, back)

# A law states what is true for every input: here, that joining nothing to a list changes nothing.
law join_nothing:
  for front: List<Nat>
  {join(front, []) == front : List<Nat>}

# Its proof is a def of the same name. Break \`join\`, and \`npm run check\` fails.
def join_nothing(front):
  match front:
    case []:
      {==}
    case first <> rest:
      %join_nothing(rest) : {first <> join(rest, []) == first <> _ : List<Nat>}
      {==}

def main() -> List<Nat>:
  join([1n, 2n], [3n])
`;

const CALLER = `import { toArray, toList } from "bendts/runtime";
import { join } from "../out/main.js";

const joined = join(toList([1, 2]), toList([3]));
console.log(toArray(joined));
`;

const TSCONFIG = `{
  "compilerOptions": {
    "target": "ES2022",
    "module": "preserve",
    "strict": true,
    "noEmit": true,
    "skipLibCheck": true
  },
  "include": ["src"]
}
`;

/** By their paths in the project. `package.json` is apart, as it depends on where the project is. */
export const STARTER_FILES: Readonly<Record<string, string>> = {
  "src/main.bend": BEND,
  "src/app.ts": CALLER,
  "tsconfig.json": TSCONFIG,
  ".gitignore": "node_modules\nout\n",
};

export const STARTER_SCRIPTS: Readonly<Record<string, string>> = {
  check: "bendts check",
  build: "bendts build src/main.bend -o out && tsc",
  start: "npm run build && tsx src/app.ts",
};
