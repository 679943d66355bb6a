# Trains the transformer of network.bend on an alphabet of `v` characters, measures it, and lets it write.
import Base
import bendts-tensor@1.0.0.0/tensor.bend as T
import bendts-tensor@1.0.0.0/elementwise.bend as E
import bendts-tensor@1.0.0.0/layout.bend as Layout
import bendts-tensor@1.0.0.0/indices.bend as Ids
import bendts-tensor@1.0.0.0/reduce.bend as Reduce
import bendts-tensor@1.0.0.0/random.bend as Random
import bendts-tensor@1.0.0.0/checked.bend as Checked
import bendts-tensor@1.0.0.0/model.bend as Model
import bendts-tensor@1.0.0.0/optim.bend as Optim
import ./network.bend as Net

def Params(v: Nat) -> Data:
  Model.Tensors(Net.Weights(v))

def State(v: Nat) -> Data:
  Optim.Adam<Net.Weights(v)>

# Vectors start at zero and matrices near it, so that at first each block passes its input on almost unchanged.
def initial.inits(shapes: Model.Shapes()) -> +List<Random.Init>:
  match shapes:
    case []: []
    case [length] <> rest: Random.Constant{0.0} <> initial.inits(rest)
    case matrix <> rest: Random.Normal{0.04} <> initial.inits(rest)

def initial(+v: Nat, seed: U32) -> Params(v):
  Model.initial(Net.Weights(v), initial.inits(Net.Weights(v)), seed)

def start(+v: Nat, params: Params(v)) -> State(v):
  Optim.Adam.start(Net.Weights(v), params)

# Numbers as text, if each is in the alphabet.
def as_text(+v: Nat, +n: Nat, numbers: T.Tensor<[n, 64n]>) -> Checked.Checked(Net.Text(v, n)):
  Checked.indices(v, [n, 64n], numbers)

# One step of training on a batch, with the loss before it.
def train(+v: Nat, +n: Nat, rate: F32, text: Net.Text(v, n), following: Net.Text(v, n), +state: State(v))
    -> F32 & State(v):
  +shapes = Net.Weights(v)
  +outcome = Model.backward(shapes, Optim.Adam.params(shapes, state), Net.loss(v, n, text, following))
  gradient = Model.Outcome.gradient(shapes, [], outcome)
  (Model.Outcome.loss(shapes, outcome), Optim.adam(shapes, Optim.usual(rate), state, gradient))

def measure(+v: Nat, +n: Nat, text: Net.Text(v, n), following: Net.Text(v, n), params: Params(v)) -> F32:
  T.item(Model.predict(Net.Weights(v), [], params, Net.loss(v, n, text, following)))

# Draws the character after each text. The largest logit after Gumbel noise is added is a draw from their softmax.
def draw(+v: Nat, +n: Nat, temperature: F32, seed: U32, text: Net.Text(v, n), params: Params(v))
    -> Ids.Indices<v, [n, 1n]>:
  logits = Model.predict(Net.Weights(v), [n, 64n, v], params, Net.logits(v, n, text))
  last = Layout.slice([n, v], 1n, 64n, 63n, 1n, 1n, logits)
  +s : T.Nats() = [n, 1n, v]
  noise = E.neg(s, E.log(s, E.neg(s, E.log(s, Random.uniform(s, seed)))))
  Reduce.argmax([n, 1n], 2n, v, E.add(s, E.divide(s, temperature, last), noise))
