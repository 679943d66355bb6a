// Places: the parts of its arguments that a case tree can reach. One path of fields is always one object, so copies
// of a row on different branches are seen to be the same.

import type { Constructor } from "../../core/declarations.js";
import type { Name } from "../../core/names.js";
import type { Builder } from "../builder.js";
import type { Expression, Variable } from "../expressions.js";
import type { Representation } from "./representations.js";
import { tensorPrimitives } from "./tensors.js";

export type Origin =
  | Readonly<{ kind: "argument"; variable: Variable }>
  /** Bound to a variable by the arm that opens its owner. */
  | Readonly<{ kind: "field" }>
  // The rest are computed from `of` where they are used.
  | Readonly<{ kind: "view"; of: Place; view: (build: Builder, whole: Expression) => Expression }>
  | Readonly<{ kind: "predecessor"; of: Place; count: number }>
  /** The bits of the `U32` from `index` on, or that one bit. */
  | Readonly<{ kind: "word" | "bit"; of: Place; index: number }>;

let placeCount = 0;

export class Place {
  readonly id = placeCount++;
  /** The first name that the source gives it. */
  name = "";
  /** The constructor that it has on the branch being erased. */
  known: Name | undefined;
  private readonly opened = new Map<Name, readonly (Place | undefined)[]>();

  constructor(readonly origin: Origin) {}

  /** The nearest place that a variable holds. */
  get anchor(): Place {
    return "of" in this.origin ? this.origin.of.anchor : this;
  }

  suggestName(name: string): void {
    if (this.name === "" && name !== "_") this.name = name;
  }

  /** A place for each field that is not erased. */
  open(member: Constructor, representation: Representation): readonly (Place | undefined)[] {
    let fields = this.opened.get(member.name);
    if (fields === undefined) {
      const origins = this.fieldOrigins(representation);
      fields = member.fields.map(({ binder }, index) =>
        binder.quantity === "erased" ? undefined : new Place(origins[index] ?? { kind: "field" }),
      );
      this.opened.set(member.name, fields);
    }
    return fields;
  }

  /** For a constructor that has been opened. */
  fields(name: Name): readonly (Place | undefined)[] {
    return this.opened.get(name) ?? [];
  }

  /** The place's value, given the variable of its anchor. */
  read(build: Builder, anchor: Expression): Expression {
    const { origin } = this;
    if (!("of" in origin)) return anchor;
    const whole = origin.of.read(build, anchor);
    switch (origin.kind) {
      case "view":
        return origin.view(build, whole);
      case "predecessor":
        return build.op("minus", whole, build.nat(origin.count));
      case "word":
        return build.op("wordOfBits", whole, build.nat(origin.index));
      case "bit":
        return build.op("U32.is_ne", build.op("U32.and", whole, build.u32(2 ** origin.index)), build.u32(0));
    }
  }

  private fieldOrigins({ kind }: Representation): Origin[] {
    const { origin } = this;
    const view = (read: (build: Builder, whole: Expression) => Expression): Origin => ({
      kind: "view",
      of: this,
      view: read,
    });
    if (origin.kind === "word") {
      return [
        { ...origin, kind: "bit" },
        { ...origin, index: origin.index + 1 },
      ];
    }
    switch (kind) {
      case "nat":
        if (origin.kind === "predecessor") return [{ ...origin, count: origin.count + 1 }];
        return [{ kind: "predecessor", of: this, count: 1 }];
      case "u32":
        return [{ kind: "word", of: this, index: 0 }];
      case "f32":
        return [{ kind: "word", of: new Place(view((build, whole) => build.op("F32.bits", whole))), index: 0 }];
      case "char":
        return [view((build, whole) => build.op("Char.to_u32", whole))];
      case "string":
        return [view((build, whole) => build.op("Char.from_u32", build.op("codeAt", whole, build.nat(0))))];
      case "tensor":
        return [view((_, whole) => whole)];
      case "buffer":
        return [view((build, whole) => build.generic(tensorPrimitives.unpack, [], [whole]))];
      default:
        return [];
    }
  }
}
