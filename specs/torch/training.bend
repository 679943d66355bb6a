# The two-layer perceptron of the reference cases: trained by each optimiser, and run on weights that PyTorch saved.
import Base
import bendts-tensor@1.0.0.0/tensor.bend as T
import bendts-tensor@1.0.0.0/elementwise.bend as E
import bendts-tensor@1.0.0.0/indices.bend as Ids
import bendts-tensor@1.0.0.0/nn.bend as NN
import bendts-tensor@1.0.0.0/checked.bend as Checked
import bendts-tensor@1.0.0.0/grad.bend as Ad
import bendts-tensor@1.0.0.0/model.bend as Model
import bendts-tensor@1.0.0.0/optim.bend as Optim
import ./answer.bend as A

def Layers(+k: Nat, +h: Nat, +c: Nat) -> Model.Shapes():
  [[k, h], [h], [h, c], [c]]

def loss(+n: Nat, +k: Nat, +h: Nat, +c: Nat, x: T.Tensor<[n, k]>, labels: Ids.Indices<c, [n]>)
    -> Model.Loss(Layers(k, h, c)):
  w1 => b1 => w2 => b2 =>
    do Ad.Graph<[]>:
      sums : [n, h] <- Ad.Linear{k, Ad.Const{x}, w1, b1}
      hidden : [n, h] <- Ad.Relu{sums}
      logits : [n, c] <- Ad.Linear{h, hidden, w2, b2}
      Model.cross_entropy([n], c, logits, labels)

type Method is Data:
  Sgd{rate: F32}
  Momentum{rate: F32, decay: F32}
  Adam{settings: Optim.Settings}

def State(method: Method, shapes: Model.Shapes()) -> Data:
  match method:
    case Sgd{rate}: Model.Tensors(shapes)
    case Momentum{rate, decay}: Optim.Momentum<shapes>
    case Adam{settings}: Optim.Adam<shapes>

def start(method: Method, +shapes: Model.Shapes(), params: Model.Tensors(shapes)) -> State(method, shapes):
  match method:
    case Sgd{rate}: params
    case Momentum{rate, decay}: Optim.Momentum.start(shapes, params)
    case Adam{settings}: Optim.Adam.start(shapes, params)

def current(method: Method, -shapes: Model.Shapes(), state: State(method, shapes)) -> Model.Tensors(shapes):
  match method:
    case Sgd{rate}: state
    case Momentum{rate, decay}: Optim.Momentum.params(shapes, state)
    case Adam{settings}: Optim.Adam.params(shapes, state)

def update(method: Method, +shapes: Model.Shapes(), state: State(method, shapes), gradient: Model.Tensors(shapes))
    -> State(method, shapes):
  match method:
    case Sgd{rate}: Optim.sgd(shapes, rate, state, gradient)
    case Momentum{rate, decay}: Optim.momentum(shapes, rate, decay, state, gradient)
    case Adam{settings}: Optim.adam(shapes, settings, state, gradient)

# `losses` has the latest first.
def descend(
  steps: Nat,
  +method: Method,
  +n: Nat,
  +k: Nat,
  +h: Nat,
  +c: Nat,
  +x: T.Tensor<[n, k]>,
  +labels: Ids.Indices<c, [n]>,
  +state: State(method, Layers(k, h, c)),
  +losses: +List<F32>,
) -> A.Answer():
  match steps:
    case 0n:
      +count = List.length(&2, F32, losses)
      A.after(T.Tensor<[count]>, Checked.from_values([count], List.reverse(&2, F32, losses)), curve =>
        Done{A.Any{[count], curve} <> A.listed(Layers(k, h, c), current(method, Layers(k, h, c), state))}
      )
    case 1n+fewer:
      +shapes = Layers(k, h, c)
      +outcome = Model.backward(shapes, current(method, shapes, state), loss(n, k, h, c, x, labels))
      next = update(method, shapes, state, Model.Outcome.gradient(shapes, [], outcome))
      descend(fewer, method, n, k, h, c, x, labels, next, Model.Outcome.loss(shapes, outcome) <> losses)

# The loss before each step, and then the last parameters.
def train(steps: Nat, +method: Method, +x: A.Any, labels: A.Any, +w1: A.Any, b1: A.Any, +w2: A.Any, b2: A.Any)
    -> A.Answer():
  +n +k +h +c = A.dim(x, 0n) A.dim(x, 1n) A.dim(w1, 1n) A.dim(w2, 1n)
  A.cast(x, [n, k], rows =>
    A.cast(labels, [n], numbers =>
      A.cast(w1, [k, h], p1 =>
        A.cast(b1, [h], p2 =>
          A.cast(w2, [h, c], p3 =>
            A.cast(b2, [c], p4 =>
              A.after(Ids.Indices<c, [n]>, Checked.indices(c, [n], numbers), ids =>
                descend(
                  steps, method, n, k, h, c, rows, ids, start(method, Layers(k, h, c), (p1, p2, p3, p4, Unit{})), []
                )
              )
            )
          )
        )
      )
    )
  )

# The logits, from weights that are stored `[out, in]`.
def model(+x: A.Any, +w1: A.Any, b1: A.Any, +w2: A.Any, b2: A.Any) -> A.Answer():
  +n +k +h +c = A.dim(x, 0n) A.dim(x, 1n) A.dim(w1, 0n) A.dim(w2, 0n)
  A.cast(x, [n, k], rows =>
    A.cast(w1, [h, k], p1 =>
      A.cast(b1, [h], p2 =>
        A.cast(w2, [c, h], p3 =>
          A.cast(b2, [c], p4 =>
            hidden = E.relu([n, h], NN.linear(n, k, h, rows, T.transpose(h, k, p1), p2))
            A.just([n, c], NN.linear(n, h, c, hidden, T.transpose(c, h, p3), p4))
          )
        )
      )
    )
  )
