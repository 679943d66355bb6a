// The options of the bundler plugins. Users' configurations are written against them: add, but never change.

export type PluginOptions = Readonly<{
  /**
   * The declarations that are written beside an imported `model.bend`. By default they are `model.bend.d.ts`, which
   * `tsc` finds with `moduleResolution: "bundler"`. `"d.bend.ts"` is for a project with `allowArbitraryExtensions`,
   * as `nodenext` needs. `false` writes none.
   */
  declarations?: "bend.d.ts" | "d.bend.ts" | false;
  /** With `false`, the tensor library is compiled as it is written, with no fusion or SIMD. */
  kernels?: boolean;
}>;
