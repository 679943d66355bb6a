# A network with a layer that the library lacks: sine waves, each with a pitch that is learnt.
import Base
import bendts-tensor@1.0.0.0/tensor.bend as T
import bendts-tensor@1.0.0.0/elementwise.bend as E
import bendts-tensor@1.0.0.0/random.bend as Random
import bendts-tensor@1.0.0.0/rule.bend as Rule
import bendts-tensor@1.0.0.0/grad.bend as Ad
import bendts-tensor@1.0.0.0/model.bend as Model
import bendts-tensor@1.0.0.0/optim.bend as Optim

# sin(x * pitch), with a pitch for each column, and its pullbacks to `x` and to `pitch`.
def wave(+n: Nat, +k: Nat, +x: T.Tensor<[n, k]>, pitch: T.Tensor<[k]>) -> Rule.Binary<[n, k], [k], [n, k]>:
  +pitches = T.view([n, k], [1n], pitch)
  +angle = E.mul([n, k], x, pitches)
  +slope = E.cos([n, k], angle)
  Rule.Binary{E.sin([n, k], angle), g => E.mul([n, k], E.mul([n, k], g, slope), pitches), g =>
    T.sum([k], 0n, n, E.mul([n, k], E.mul([n, k], g, slope), x))
  }

def Layers() -> Model.Shapes():
  [[1n, 32n], [32n], [32n], [32n, 1n], [1n]]

def network(+n: Nat, x: T.Tensor<[n, 1n]>) -> Model.Model(Layers(), [n, 1n]):
  w1 => b1 => pitch => w2 => b2 =>
    do Ad.Graph<[n, 1n]>:
      sums : [n, 32n] <- Ad.Linear{1n, Ad.Const{x}, w1, b1}
      waves : [n, 32n] <- Ad.Apply2{[n, 32n], sums, [32n], pitch, v => p => wave(n, 32n, v, p)}
      Ad.Linear{32n, waves, w2, b2}

def start(seed: U32) -> Optim.Adam<Layers()>:
  Optim.Adam.start(
    Layers(), Model.initial(Layers(), [Random.Normal{3.0}, Random.Uniform{3.0}, Random.Constant{1.0}], seed)
  )

def step(+n: Nat, x: T.Tensor<[n, 1n]>, y: T.Tensor<[n, 1n]>, +state: Optim.Adam<Layers()>) -> Optim.Adam<Layers()>:
  loss = Model.judge(Layers(), [n, 1n], network(n, x), guess => Model.mse_loss([n, 1n], guess, Ad.Const{y}))
  Optim.adam(Layers(), Optim.usual(0.02), state, Model.gradient(Layers(), Optim.Adam.params(Layers(), state), loss))

def predict(+n: Nat, x: T.Tensor<[n, 1n]>, params: Model.Tensors(Layers())) -> T.Tensor<[n, 1n]>:
  Model.predict(Layers(), [n, 1n], params, network(n, x))
