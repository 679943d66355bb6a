# A transformer that gives, at each of 64 places in `n` texts, the logits of the next of `v` characters. It has two
# blocks of width 64, with four heads.
import Base
import bendts-tensor@1.0.0.0/tensor.bend as T
import bendts-tensor@1.0.0.0/indices.bend as Ids
import bendts-tensor@1.0.0.0/grad.bend as Ad
import bendts-tensor@1.0.0.0/model.bend as Model
import bendts-tensor@1.0.0.0/layers.bend as Layers

def Text(v: Nat, n: Nat) -> Data:
  Ids.Indices<v, [n, 64n]>

# The shape of what passes from layer to layer.
def Stream(n: Nat) -> T.Nats():
  [n, 64n, 64n]

# The parameters of a layer norm, before some others.
def Normed(shapes: Model.Shapes()) -> Model.Shapes():
  [64n] <> [64n] <> shapes

# Feeds a layer the layer norm of `x`. The weight is one more than its parameter, which can so start at zero.
def normed(
  +n: Nat,
  x: Ad.Var<Stream(n)>,
  shapes: Model.Shapes(),
  +s: T.Nats(),
  layer: Ad.Var<Stream(n)> -> Model.Model(shapes, s),
) -> Model.Model(Normed(shapes), s):
  gain => bias =>
    norm = do Ad.Graph<Stream(n)>:
      weight : [64n] <- Ad.Shift{1.0, gain}
      Ad.LayerNorm{1.0e-5, x, weight, bias}
    Model.compose([], Stream(n), norm, shapes, s, layer)

# x + layer(norm(x))
def residual(
  +n: Nat, +x: Ad.Var<Stream(n)>, +shapes: Model.Shapes(), layer: Ad.Var<Stream(n)> -> Model.Model(shapes, Stream(n))
) -> Model.Model(Normed(shapes), Stream(n)):
  Model.follow(Normed(shapes), Stream(n), normed(n, x, shapes, Stream(n), layer), Stream(n), y => Ad.Add{x, y})

def Attention() -> Model.Shapes():
  Layers.SelfAttention(64n)

def FeedForward() -> Model.Shapes():
  Layers.FeedForward(64n, 256n)

def Block() -> Model.Shapes():
  Model.join(Normed(Attention()), Normed(FeedForward()))

def block(+n: Nat, x: Ad.Var<Stream(n)>) -> Model.Model(Block(), Stream(n)):
  attended = residual(n, x, Attention(), y => Layers.self_attention(n, 64n, 64n, 4n, 16n, {==}, True{}, y))
  Model.compose(Normed(Attention()), Stream(n), attended, Normed(FeedForward()), Stream(n), y =>
    residual(n, y, FeedForward(), z => Layers.feed_forward(n, 64n, 64n, 256n, z))
  )

def Embedding(v: Nat) -> Model.Shapes():
  [[v, 64n], [64n, 64n]]

def embedding(+v: Nat, +n: Nat, text: Text(v, n)) -> Model.Model(Embedding(v), Stream(n)):
  characters => places =>
    do Ad.Graph<Stream(n)>:
      what : Stream(n) <- Ad.Embedding{v, text, characters}
      place : Stream(n) <- Ad.View{[1n, 2n], places}
      Ad.Add{what, place}

def Head(+v: Nat) -> Model.Shapes():
  Normed([[64n, v], [v]])

def head(+v: Nat, +n: Nat, x: Ad.Var<Stream(n)>) -> Model.Model(Head(v), [n, 64n, v]):
  normed(n, x, [[64n, v], [v]], [n, 64n, v], y => weight => bias => Ad.Linear{64n, y, weight, bias})

def Weights(+v: Nat) -> Model.Shapes():
  Model.join(Embedding(v), Model.join(Block(), Model.join(Block(), Head(v))))

def logits(+v: Nat, +n: Nat, text: Text(v, n)) -> Model.Model(Weights(v), [n, 64n, v]):
  Model.compose(
    Embedding(v),
    Stream(n),
    embedding(v, n, text),
    Model.join(Block(), Model.join(Block(), Head(v))),
    [n, 64n, v],
    x =>
      Model.compose(Block(), Stream(n), block(n, x), Model.join(Block(), Head(v)), [n, 64n, v], y =>
        Model.compose(Block(), Stream(n), block(n, y), Head(v), [n, 64n, v], z => head(v, n, z))
      ),
  )

# The mean cross-entropy, in nats, of the characters that really follow.
def loss(+v: Nat, +n: Nat, text: Text(v, n), following: Text(v, n)) -> Model.Loss(Weights(v)):
  Model.judge(Weights(v), [n, 64n, v], logits(v, n, text), y => Model.cross_entropy([n, 64n], v, y, following))
