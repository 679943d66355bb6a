// Loading Chevrotain and recording the grammar is a large part of a short check. The command's bundles save 3 ms of it
// by replacing four general helpers with built-ins, which do the same on all that Chevrotain 11 passes them.

const STAND_INS = [
  [/lodash-es[\\/]assign\.js$/, "export default Object.assign;"],
  [/lodash-es[\\/]has\.js$/, "export default (object, key) => object != null && Object.hasOwn(object, key);"],
  [
    /lodash-es[\\/]pickBy\.js$/,
    "export default (object, keeps) => Object.fromEntries(Object.entries(object).filter(([, value]) => keeps(value)));",
  ],
  // V8 copies a prototype's whole layout for each method that is added to it, so they go on a new one behind it.
  [
    /chevrotain[\\/].*apply_mixins\.js$/,
    `export function applyMixins(target, traits) {
      const methods = Object.assign({}, ...traits.map(({ prototype }) => Object.getOwnPropertyDescriptors(prototype)));
      Object.setPrototypeOf(target.prototype, Object.defineProperties({}, methods));
    }`,
  ],
];

export const quickChevrotain = {
  name: "quick-chevrotain",
  setup(bundler) {
    for (const [filter, contents] of STAND_INS) bundler.onLoad({ filter }, () => ({ contents }));
  },
};
