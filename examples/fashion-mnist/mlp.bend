# A perceptron of 784 pixels, 128 hidden units and 10 classes, trained by plain gradient descent.
import Base
import bendts-tensor@1.0.0.0/tensor.bend as T
import bendts-tensor@1.0.0.0/indices.bend as Ids
import bendts-tensor@1.0.0.0/reduce.bend as Reduce
import bendts-tensor@1.0.0.0/grad.bend as Ad
import bendts-tensor@1.0.0.0/model.bend as Model
import bendts-tensor@1.0.0.0/optim.bend as Optim

def Layers() -> Model.Shapes():
  [[784n, 128n], [128n], [128n, 10n], [10n]]

def network(+n: Nat, images: T.Tensor<[n, 784n]>) -> Model.Model(Layers(), [n, 10n]):
  w1 => b1 => w2 => b2 =>
    do Ad.Graph<[n, 10n]>:
      sums : [n, 128n] <- Ad.Linear{784n, Ad.Const{images}, w1, b1}
      hidden : [n, 128n] <- Ad.Relu{sums}
      Ad.Linear{128n, hidden, w2, b2}

def initial(seed: U32) -> Model.Tensors(Layers()):
  Model.initial(Layers(), [], seed)

# Plain descent remembers nothing but the parameters.
type State is Data:
  State{params: Model.Tensors(Layers())}

def start(params: Model.Tensors(Layers())) -> State:
  State{params}

# One step of training on a batch, with the loss before it.
def train(+n: Nat, images: T.Tensor<[n, 784n]>, labels: Ids.Indices<10n, [n]>, state: State) -> F32 & State:
  State{+params} = state
  loss = Model.judge(Layers(), [n, 10n], network(n, images), logits => Model.cross_entropy([n], 10n, logits, labels))
  +outcome = Model.backward(Layers(), params, loss)
  gradient = Model.Outcome.gradient(Layers(), [], outcome)
  (Model.Outcome.loss(Layers(), outcome), State{Optim.sgd(Layers(), 0.1, params, gradient)})

def classify(+n: Nat, images: T.Tensor<[n, 784n]>, params: Model.Tensors(Layers())) -> Ids.Indices<10n, [n]>:
  Reduce.argmax([n], 1n, 10n, Model.predict(Layers(), [n, 10n], params, network(n, images)))
