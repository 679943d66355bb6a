# The reference operations that networks are made of.
import Base
import bendts-tensor@1.0.0.0/tensor.bend as T
import bendts-tensor@1.0.0.0/shape.bend as Shape
import bendts-tensor@1.0.0.0/span.bend as Span
import bendts-tensor@1.0.0.0/indices.bend as Ids
import bendts-tensor@1.0.0.0/conv.bend as Conv
import bendts-tensor@1.0.0.0/checked.bend as Checked
import bendts-tensor@1.0.0.0/grad.bend as Ad
import bendts-tensor@1.0.0.0/steps.bend as Steps
import bendts-tensor@1.0.0.0/model.bend as Model
import ./answer.bend as A

# The product of `[..., m, k]` and `[..., k, n]`, whose leading axes are broadcast to those of the result `s`.
def matmul(+s: T.Nats(), +a: A.Any, +b: A.Any, g: A.Upstream()) -> A.Answer():
  +m +k +n = Shape.back(s, 1n) Shape.back(A.shape(a), 0n) Shape.back(s, 0n)
  +left +right = Shape.ending(s, 2n, [m, k]) Shape.ending(s, 2n, [k, n])
  A.cast(a, Shape.ending(A.shape(a), 2n, [m, k]), a_is_matrix =>
    A.cast(b, Shape.ending(A.shape(b), 2n, [k, n]), b_is_matrix =>
      A.broadcast(a, left, a_fits =>
        A.broadcast(b, right, b_fits =>
          A.run([a, b], s, g, v => w =>
            do Ad.Graph<s>:
              x : left <- A.spread(A.shape(a), left, v)
              y : right <- A.spread(A.shape(b), right, w)
              Ad.MatMul{k, x, y}
          )
        )
      )
    )
  )

def layer_norm(epsilon: F32, +x: A.Any, weight: A.Any, bias: A.Any, g: A.Upstream()) -> A.Answer():
  +row : T.Nats() = [Shape.back(A.shape(x), 0n)]
  A.cast(weight, row, scales =>
    A.cast(bias, row, offsets =>
      A.run([x, A.Any{row, scales}, A.Any{row, offsets}], A.shape(x), g, v => w => b => Ad.LayerNorm{epsilon, v, w, b})
    )
  )

def indices(x: A.Any, +bound: Nat, +s: T.Nats(), then: Ids.Indices<bound, s> -> A.Answer()) -> A.Answer():
  A.cast(x, s, numbers => A.after(Ids.Indices<bound, s>, Checked.indices(bound, s, numbers), then))

def embedding(+table: A.Any, +numbers: A.Any, g: A.Upstream()) -> A.Answer():
  +count +width +s = A.dim(table, 0n) A.dim(table, 1n) A.shape(numbers)
  A.cast(table, [count, width], rows =>
    indices(numbers, count, s, ids =>
      A.run([A.Any{[count, width], rows}], Shape.join(s, [width]), g, v => Steps.gather(s, count, [width], ids, v))
    )
  )

# How windows slide along one axis of an image.
type Slide is Data:
  Slide{size: Nat, stride: Nat, padding: Nat}

def sliding(length: Nat, slide: Slide, then: Span.Span -> A.Answer()) -> A.Answer():
  Slide{size, stride, padding} = slide
  A.after(Span.Span, Checked.sliding(length, size, stride, padding), then)

def pooling(length: Nat, slide: Slide, then: Span.Span -> A.Answer()) -> A.Answer():
  Slide{size, stride, padding} = slide
  A.after(Span.Span, Checked.pooling(length, size, stride, padding), then)

def conv2d(vertical: Slide, horizontal: Slide, +x: A.Any, +weight: A.Any, bias: A.Any, g: A.Upstream()) -> A.Answer():
  +n +c +o = A.dim(x, 0n) A.dim(x, 1n) A.dim(weight, 0n)
  sliding(A.dim(x, 2n), vertical, +down =>
    sliding(A.dim(x, 3n), horizontal, +across =>
      +from +kernel = Conv.inputs(n, c, down, across) Conv.kernels(o, c, down, across)
      A.cast(x, from, images =>
        A.cast(weight, kernel, kernels =>
          A.cast(bias, [o], offsets =>
            A.run(
              [A.Any{from, images}, A.Any{kernel, kernels}, A.Any{[o], offsets}],
              Conv.outputs(n, o, down, across),
              g,
              v => w => b => Steps.conv2d(n, c, o, down, across, v, w, b),
            )
          )
        )
      )
    )
  )

def max_pool2d(vertical: Slide, horizontal: Slide, +x: A.Any, g: A.Upstream()) -> A.Answer():
  +n +c = A.dim(x, 0n) A.dim(x, 1n)
  pooling(A.dim(x, 2n), vertical, +down =>
    pooling(A.dim(x, 3n), horizontal, +across =>
      +from = Conv.inputs(n, c, down, across)
      A.cast(x, from, images =>
        A.run([A.Any{from, images}], Conv.outputs(n, c, down, across), g, v => Steps.max_pool2d(n, c, down, across, v))
      )
    )
  )

type Reduction is Data:
  Mean{}
  Sum{}
  Each{}

def reduced(reduction: Reduction, s: T.Nats()) -> T.Nats():
  match reduction:
    case Each{}: s
    case _: []

def squared_gaps(+s: T.Nats(), a: Ad.Var<s>, b: Ad.Var<s>) -> Ad.Graph<s>:
  do Ad.Graph<s>:
    +gap : s <- Ad.Sub{a, b}
    Ad.Mul{gap, gap}

def mse_loss.step(reduction: Reduction, +s: T.Nats(), a: Ad.Var<s>, b: Ad.Var<s>) -> Ad.Graph<reduced(reduction, s)>:
  match reduction:
    case Mean{}: Model.mse_loss(s, a, b)
    case Sum{}: Ad.Graph.bind(s, [], squared_gaps(s, a, b), each => Steps.sum_all(s, each))
    case Each{}: squared_gaps(s, a, b)

def mse_loss(+reduction: Reduction, +s: T.Nats(), prediction: A.Any, target: A.Any, g: A.Upstream()) -> A.Answer():
  A.pair(s, reduced(reduction, s), prediction, target, g, v => w => mse_loss.step(reduction, s, v, w))

def cross_entropy.step(reduction: Reduction, +n: Nat, +c: Nat, logits: Ad.Var<[n, c]>, labels: Ids.Indices<c, [n]>)
    -> Ad.Graph<reduced(reduction, [n])>:
  match reduction:
    case Mean{}: Model.cross_entropy([n], c, logits, labels)
    case Sum{}: Ad.Graph.bind([n], [], Steps.cross_entropy(n, c, logits, labels), each => Steps.sum_all([n], each))
    case Each{}: Steps.cross_entropy(n, c, logits, labels)

def cross_entropy(+reduction: Reduction, +logits: A.Any, labels: A.Any, g: A.Upstream()) -> A.Answer():
  +n +c = A.dim(logits, 0n) A.dim(logits, 1n)
  A.cast(logits, [n, c], rows =>
    indices(labels, c, [n], ids =>
      A.run([A.Any{[n, c], rows}], reduced(reduction, [n]), g, v => cross_entropy.step(reduction, n, c, v, ids))
    )
  )
