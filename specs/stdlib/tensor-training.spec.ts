// Models and optimisers together, on a problem whose steps can be worked out by hand: fitting w to a target.

import { expect, test } from "vitest";
import { tensor } from "../../runtime/index.js";
import { compiled, itemsOf, tuple } from "./tensor-programs.js";

const stepper = (name: string, State: string, settings: string) => `
def ${name}_start(params: Params()) -> Optim.${State}<Shapes()>: Optim.${State}.start(Shapes(), params)
def ${name}(+state: Optim.${State}<Shapes()>) -> Optim.${State}<Shapes()>:
  Optim.${name}(Shapes(), ${settings}, state, Model.gradient(Shapes(), Optim.${State}.params(Shapes(), state), loss()))`;

const program = compiled(`
def Shapes() -> Model.Shapes(): [[1n], [2n]]
def Params() -> Data: Model.Tensors(Shapes())
def model() -> Model.Model(Shapes(), [1n]): w => unused => Ad.Scale{2.0, w}
def loss() -> Model.Loss(Shapes()):
  Model.judge(Shapes(), [1n], model(), y => Model.mse_loss([1n], y, Ad.Const{T.full([1n], 3.0)}))
def predict(params: Params()) -> T.Tensor<[1n]>: Model.predict(Shapes(), [1n], params, model())
def error(params: Params()) -> F32: Model.Outcome.loss(Shapes(), Model.backward(Shapes(), params, loss()))
def sgd(+params: Params()) -> Params(): Optim.sgd(Shapes(), 0.1, params, Model.gradient(Shapes(), params, loss()))
${stepper("momentum", "Momentum", "0.1, 0.9")}
${stepper("adam", "Adam", "Optim.usual(0.1)")}`);

const START = tuple([tensor([1], [1]), tensor([5, 6], [2])]);
const slope = (w: number) => 4 * (2 * w - 3);
const valuesOf = (params) => itemsOf(params).flatMap((item) => [...item.data()]);
const near = (w: number) => [expect.closeTo(w, 5), 5, 6];

test("a model predicts, and its loss comes with the gradient", () => {
  expect([...program.predict(START).data()]).toEqual([2]);
  expect(program.error(START)).toBe(1);
});

test("gradient descent moves only the parameter that the loss uses", () => {
  expect(valuesOf(program.sgd(START))).toEqual(near(1 - 0.1 * slope(1)));
});

test("momentum follows its recurrence", () => {
  let [state, w, velocity] = [program.momentum_start(START), 1, 0];
  for (let step = 1; step <= 5; step++) {
    state = program.momentum(state);
    velocity = 0.9 * velocity + slope(w);
    w -= 0.1 * velocity;
    expect(valuesOf(state.params)).toEqual(near(w));
  }
});

test("Adam follows its recurrence, with the usual corrections of bias", () => {
  let [state, w, mean, square] = [program.adam_start(START), 1, 0, 0];
  for (let step = 1; step <= 5; step++) {
    state = program.adam(state);
    mean = 0.9 * mean + 0.1 * slope(w);
    square = 0.999 * square + 0.001 * slope(w) ** 2;
    w -= (0.1 * mean) / (1 - 0.9 ** step) / (Math.sqrt(square / (1 - 0.999 ** step)) + 1e-8);
    expect(valuesOf(state.params)).toEqual(near(w));
  }
});
