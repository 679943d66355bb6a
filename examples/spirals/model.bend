# A classifier for points in the plane: 2 inputs, two hidden layers of 32, and 2 classes, trained with Adam.
import Base
import bendts-tensor@1.0.0.0/tensor.bend as T
import bendts-tensor@1.0.0.0/indices.bend as Ids
import bendts-tensor@1.0.0.0/reduce.bend as Reduce
import bendts-tensor@1.0.0.0/grad.bend as Ad
import bendts-tensor@1.0.0.0/steps.bend as Steps
import bendts-tensor@1.0.0.0/model.bend as Model
import bendts-tensor@1.0.0.0/optim.bend as Optim

# The shapes of the weights and biases, for hidden layers of the width `h`.
def Layers(+h: Nat) -> Model.Shapes():
  [[2n, h], [h], [h, h], [h], [h, 2n], [2n]]

def network(+n: Nat, +h: Nat, points: T.Tensor<[n, 2n]>) -> Model.Model(Layers(h), [n, 2n]):
  w1 => b1 => w2 => b2 => w3 => b3 =>
    do Ad.Graph<[n, 2n]>:
      sums : [n, h] <- Ad.Linear{2n, Ad.Const{points}, w1, b1}
      first : [n, h] <- Ad.Relu{sums}
      sums : [n, h] <- Ad.Linear{h, first, w2, b2}
      second : [n, h] <- Ad.Relu{sums}
      Ad.Linear{h, second, w3, b3}

def loss(+n: Nat, +h: Nat, points: T.Tensor<[n, 2n]>, labels: Ids.Indices<2n, [n]>) -> Model.Loss(Layers(h)):
  Model.judge(Layers(h), [n, 2n], network(n, h, points), logits =>
    do Ad.Graph<[]>:
      losses : [n] <- Steps.cross_entropy(n, 2n, logits, labels)
      Ad.Mean{0n, n, losses}
  )

def State() -> Data:
  Optim.Adam<Layers(32n)>

# Random parameters, and an optimiser that has seen nothing yet.
def start(seed: U32) -> State():
  Optim.Adam.start(Layers(32n), Model.initial(Layers(32n), [], seed))

type Progress is Data:
  Progress{loss: F32, state: State()}

# One step of training on `n` points, with the loss before it.
def train(+n: Nat, rate: F32, points: T.Tensor<[n, 2n]>, labels: T.Tensor<[n]>, +state: State()) -> Progress:
  +outcome = Model.backward(
    Layers(32n), Optim.Adam.params(Layers(32n), state), loss(n, 32n, points, Ids.Indices{labels})
  )
  gradient = Model.Outcome.gradient(Layers(32n), [], outcome)
  Progress{Model.Outcome.loss(Layers(32n), outcome), Optim.adam(Layers(32n), Optim.usual(rate), state, gradient)}

# The class of each point, 0.0 or 1.0.
def classify(+n: Nat, points: T.Tensor<[n, 2n]>, state: State()) -> T.Tensor<[n]>:
  logits = Model.predict(Layers(32n), [n, 2n], Optim.Adam.params(Layers(32n), state), network(n, 32n, points))
  Ids.values(2n, [n], Reduce.argmax([n], 1n, 2n, logits))
