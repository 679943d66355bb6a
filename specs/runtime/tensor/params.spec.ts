import { expect, test } from "vitest";
import { decodeSafetensors, encodeSafetensors, nameParams, restoreParams, tensor } from "../../../runtime/index.js";

const tuple = (...tensors) => tensors.reduceRight((snd, fst) => ({ $: "Tuple", fst, snd }), { $: "Unit" });
const params = tuple(tensor([[1, 2]]), tensor([3]));

test("parameters come back by name, whatever the order in the file", () => {
  const file = decodeSafetensors(encodeSafetensors(nameParams(params, ["1", "0"])));
  const { fst, snd } = restoreParams(tuple(tensor([[0, 0]]), tensor([0])), ["1", "0"], file);
  expect([[...fst.data()], fst.shape, [...snd.fst.data()], snd.snd]).toEqual([[1, 2], [1, 2], [3], { $: "Unit" }]);
  expect(() => restoreParams(params, ["0", "1"], file)).toThrow('"0" has the shape [1], not [1, 2]');
});

test.each([[["w"]], [["w", "w"]], [["w", "b", "c"]]])("the names %j are refused, so no tensor is dropped", (names) => {
  expect(() => nameParams(params, names)).toThrow("nameParams: expected 2 different names");
});

test("an optimiser's whole state is not taken for its parameters", () => {
  expect(() => nameParams({ $: "Adam", params }, ["w", "b"])).toThrow("expected a tuple of tensors");
});
