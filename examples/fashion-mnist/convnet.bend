# Two 3-by-3 convolutions, each followed by pooling, and a linear layer to 10 classes. It is trained with Adam.
import Base
import bendts-tensor@1.0.0.0/tensor.bend as T
import bendts-tensor@1.0.0.0/indices.bend as Ids
import bendts-tensor@1.0.0.0/reduce.bend as Reduce
import bendts-tensor@1.0.0.0/grad.bend as Ad
import bendts-tensor@1.0.0.0/model.bend as Model
import bendts-tensor@1.0.0.0/optim.bend as Optim

def Layers() -> Model.Shapes():
  [[8n, 1n, 3n, 3n], [8n], [16n, 8n, 3n, 3n], [16n], [784n, 10n], [10n]]

# Pooling before the relu gives the same values as after it, for a quarter of the work.
def network(+n: Nat, images: T.Tensor<[n, 784n]>) -> Model.Model(Layers(), [n, 10n]):
  squares = T.reshape([n], [784n], [1n, 28n, 28n], {==}, images)
  k1 => b1 => k2 => b2 => w3 => b3 =>
    do Ad.Graph<[n, 10n]>:
      x : [n, 8n, 28n, 28n] <- Ad.Conv{1n, 3n, Ad.Const{squares}, k1, b1}
      x : [n, 8n, 14n, 14n] <- Ad.MaxPool{2n, x}
      x : [n, 8n, 14n, 14n] <- Ad.Relu{x}
      x : [n, 16n, 14n, 14n] <- Ad.Conv{8n, 3n, x, k2, b2}
      x : [n, 16n, 7n, 7n] <- Ad.MaxPool{2n, x}
      x : [n, 16n, 7n, 7n] <- Ad.Relu{x}
      x : [n, 784n] <- Ad.Reshape{1n, [16n, 7n, 7n], {==}, x}
      Ad.Linear{784n, x, w3, b3}

def initial(seed: U32) -> Model.Tensors(Layers()):
  Model.initial(Layers(), [], seed)

def State() -> Data:
  Optim.Adam<Layers()>

def start(params: Model.Tensors(Layers())) -> State():
  Optim.Adam.start(Layers(), params)

# One step of training on a batch, with the loss before it.
def train(+n: Nat, images: T.Tensor<[n, 784n]>, labels: Ids.Indices<10n, [n]>, +state: State()) -> F32 & State():
  loss = Model.judge(Layers(), [n, 10n], network(n, images), logits => Model.cross_entropy([n], 10n, logits, labels))
  +outcome = Model.backward(Layers(), Optim.Adam.params(Layers(), state), loss)
  gradient = Model.Outcome.gradient(Layers(), [], outcome)
  (Model.Outcome.loss(Layers(), outcome), Optim.adam(Layers(), Optim.usual(0.003), state, gradient))

def classify(+n: Nat, images: T.Tensor<[n, 784n]>, params: Model.Tensors(Layers())) -> Ids.Indices<10n, [n]>:
  Reduce.argmax([n], 1n, 10n, Model.predict(Layers(), [n, 10n], params, network(n, images)))
