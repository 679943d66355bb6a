# What every operation of the reference cases shares: tensors whose shapes arrive at run time, and how to answer with a
# value and its gradients.
import Base
import bendts-tensor@1.0.0.0/tensor.bend as T
import bendts-tensor@1.0.0.0/axes.bend as Axes
import bendts-tensor@1.0.0.0/shape.bend as Shape
import bendts-tensor@1.0.0.0/checked.bend as Checked
import bendts-tensor@1.0.0.0/grad.bend as Ad
import bendts-tensor@1.0.0.0/model.bend as Model

# A tensor of any shape.
type Any is Data:
  Any{shape: T.Nats(), tensor: T.Tensor<shape>}

def shape(x: Any) -> T.Nats():
  Any{s, t} = x
  s

def tensor(x: Any) -> T.Tensor<shape(x)>:
  Any{s, t} = x
  t

def dim(x: Any, axis: Nat) -> Nat:
  Shape.dim(shape(x), axis)

def shapes(inputs: +List<Any>) -> Model.Shapes():
  match inputs:
    case []: []
    case x <> rest: shape(x) <> shapes(rest)

def tensors(inputs: +List<Any>) -> Model.Tensors(shapes(inputs)):
  match inputs:
    case []: Unit{}
    case x <> rest: (tensor(x), tensors(rest))

def listed(all: Model.Shapes(), params: Model.Tensors(all)) -> +List<Any>:
  match all:
    case []: []
    case s <> rest:
      (x, xs) = params
      Any{s, x} <> listed(rest, xs)

# The weights of the sum whose gradient is wanted, if one is.
def Upstream() -> Data:
  +Maybe<Any>

# A value and then, if they are wanted, the gradients of the float inputs; or the library's refusal.
def Answer() -> Data:
  Checked.Checked(+List<Any>)

def just(s: T.Nats(), value: T.Tensor<s>) -> Answer():
  Done{[Any{s, value}]}

# Goes on with what a checked form gave.
def after(-A: Data, checked: Checked.Checked(A), then: A -> Answer()) -> Answer():
  match checked:
    case Done{value}: then(value)
    case Fail{problem}: Fail{problem}

def cast(+x: Any, +to: T.Nats(), then: T.Tensor<to> -> Answer()) -> Answer():
  after(T.Tensor<to>, Checked.cast(shape(x), to, tensor(x)), then)

def along(+x: Any, +axis: Nat, then: Checked.Along(shape(x), axis) -> Answer()) -> Answer():
  after(Checked.Along(shape(x), axis), Checked.along(shape(x), axis, tensor(x)), then)

def broadcast(+x: Any, +to: T.Nats(), then: T.Tensor<to> -> Answer()) -> Answer():
  after(T.Tensor<to>, Checked.broadcast_to(shape(x), to, tensor(x)), then)

# The step that `broadcast` has allowed.
def spread(+from: T.Nats(), +to: T.Nats(), x: Ad.Var<from>) -> Ad.Graph<to>:
  Ad.View{Axes.aligned(from, to), Ad.relabel(from, Shape.dims(Axes.aligned(from, to), to), x)}

def run.outcome(all: Model.Shapes(), s: T.Nats(), outcome: Model.Outcome<all, s>) -> Answer():
  Model.Outcome{value, gradient} = outcome
  Done{Any{s, value} <> listed(all, gradient)}

# Runs a model whose parameters are the inputs.
def run(+inputs: +List<Any>, +s: T.Nats(), upstream: Upstream(), model: Model.Model(shapes(inputs), s)) -> Answer():
  match upstream:
    case None{}: just(s, Model.predict(shapes(inputs), s, tensors(inputs), model))
    case Some{Any{from, weights}}:
      after(T.Tensor<s>, Checked.reshape(from, s, weights), g =>
        run.outcome(shapes(inputs), s, Model.pullback(shapes(inputs), s, tensors(inputs), model, g))
      )

# A step on two operands, each broadcast to `s`.
def pair(+s: T.Nats(), +r: T.Nats(), +a: Any, +b: Any, g: Upstream(), step: Ad.Var<s> -> Ad.Var<s> -> Ad.Graph<r>)
    -> Answer():
  broadcast(a, s, a_fits =>
    broadcast(b, s, b_fits =>
      run([a, b], r, g, v => w =>
        do Ad.Graph<r>:
          left : s <- spread(shape(a), s, v)
          right : s <- spread(shape(b), s, w)
          step(left, right)
      )
    )
  )
