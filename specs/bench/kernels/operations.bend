# The benchmark's operations, written with the library as a user would write them. Sizes arrive at run time.
import Base
import bendts-tensor@1.0.0.0/tensor.bend as T
import bendts-tensor@1.0.0.0/elementwise.bend as E
import bendts-tensor@1.0.0.0/span.bend as Span
import bendts-tensor@1.0.0.0/nn.bend as NN
import bendts-tensor@1.0.0.0/conv.bend as Conv
import bendts-tensor@1.0.0.0/attention.bend as Attention
import bendts-tensor@1.0.0.0/indices.bend as Ids
import bendts-tensor@1.0.0.0/grad.bend as Ad
import bendts-tensor@1.0.0.0/model.bend as Model
import bendts-tensor@1.0.0.0/optim.bend as Optim

def matmul(+m: Nat, +k: Nat, +n: Nat, a: T.Tensor<[m, k]>, b: T.Tensor<[k, n]>) -> T.Tensor<[m, n]>:
  T.matmul(m, k, n, a, b)

def add(+n: Nat, a: T.Tensor<[n]>, b: T.Tensor<[n]>) -> T.Tensor<[n]>:
  E.add([n], a, b)

def add_row(+m: Nat, +n: Nat, a: T.Tensor<[m, n]>, row: T.Tensor<[n]>) -> T.Tensor<[m, n]>:
  E.add([m, n], a, T.view([m, n], [1n], row))

def chain(+n: Nat, a: T.Tensor<[n]>, b: T.Tensor<[n]>, c: T.Tensor<[n]>) -> T.Tensor<[n]>:
  E.relu([n], E.add([n], E.mul([n], a, b), c))

def gelu(+n: Nat, x: T.Tensor<[n]>) -> T.Tensor<[n]>:
  E.gelu_tanh([n], x)

def sum(+n: Nat, x: T.Tensor<[n]>) -> T.Tensor<[]>:
  T.sum([], 0n, n, x)

def row_sums(+m: Nat, +n: Nat, x: T.Tensor<[m, n]>) -> T.Tensor<[m]>:
  T.sum([m], 1n, n, x)

def softmax(+m: Nat, +n: Nat, x: T.Tensor<[m, n]>) -> T.Tensor<[m, n]>:
  NN.softmax([m], 1n, n, x)

def transpose(+m: Nat, +n: Nat, x: T.Tensor<[m, n]>) -> T.Tensor<[n, m]>:
  T.transpose(m, n, x)

def conv(+n: Nat, +c: Nat, +o: Nat, x: T.Tensor<[n, c, 32n, 32n]>, weight: T.Tensor<[o, c, 3n, 3n]>,
  bias: T.Tensor<[o]>) -> T.Tensor<[n, o, 32n, 32n]>:
  Conv.conv2d(n, c, o, Span.sliding(32n, 3n, 1n, 1n), Span.sliding(32n, 3n, 1n, 1n), x, weight, bias)

def attention(+n: Nat, +t: Nat, +heads: Nat, +width: Nat, query: T.Tensor<[n, t, heads, width]>,
  key: T.Tensor<[n, t, heads, width]>, value: T.Tensor<[n, t, heads, width]>) -> T.Tensor<[n, t, heads, width]>:
  Attention.attention(n, t, t, heads, width, False{}, query, key, value)

def layer_norm(+m: Nat, +n: Nat, epsilon: F32, x: T.Tensor<[m, n]>, weight: T.Tensor<[n]>, bias: T.Tensor<[n]>) ->
  T.Tensor<[m, n]>:
  NN.layer_norm([m], 1n, n, epsilon, x, weight, bias)

def Layers() -> Model.Shapes(): [[784n, 128n], [128n], [128n, 10n], [10n]]

def loss(+n: Nat, x: T.Tensor<[n, 784n]>, labels: Ids.Indices<10n, [n]>) -> Model.Loss(Layers()):
  w1 => b1 => w2 => b2 =>
    do Ad.Graph<[]>:
      sums : [n, 128n] <- Ad.Linear{784n, Ad.Const{x}, w1, b1}
      hidden : [n, 128n] <- Ad.Relu{sums}
      logits : [n, 10n] <- Ad.Linear{128n, hidden, w2, b2}
      Model.cross_entropy([n], 10n, logits, labels)

def step(+n: Nat, rate: F32, x: T.Tensor<[n, 784n]>, labels: T.Tensor<[n]>, +params: Model.Tensors(Layers())) ->
  Model.Tensors(Layers()):
  Optim.sgd(Layers(), rate, params, Model.gradient(Layers(), params, loss(n, x, Ids.Indices{labels})))

# Makes a new tensor at each of `steps` turns. `x` is still needed at the next, so it cannot simply be written over.
def churn(steps: Nat, +n: Nat, +x: T.Tensor<[n]>, earlier: T.Tensor<[n]>) -> T.Tensor<[n]>:
  match steps:
    case 0n: x
    case 1n+left: churn(left, n, E.shift([n], 1.0, E.maximum([n], x, earlier)), x)
