# The reference operations that move elements, or reduce axes. A checked form judges the arguments, and then the
# differentiable step runs on them.
import Base
import bendts-tensor@1.0.0.0/tensor.bend as T
import bendts-tensor@1.0.0.0/shape.bend as Shape
import bendts-tensor@1.0.0.0/axes.bend as Axes
import bendts-tensor@1.0.0.0/indices.bend as Ids
import bendts-tensor@1.0.0.0/checked.bend as Checked
import bendts-tensor@1.0.0.0/grad.bend as Ad
import bendts-tensor@1.0.0.0/steps.bend as Steps
import bendts-tensor@1.0.0.0/model.bend as Model
import ./answer.bend as A

def cast(x: A.Any, +to: T.Nats()) -> A.Answer():
  A.cast(x, to, y => A.just(to, y))

def reshape(+x: A.Any, +to: T.Nats(), g: A.Upstream()) -> A.Answer():
  A.after(T.Tensor<to>, Checked.reshape(A.shape(x), to, A.tensor(x)), fits =>
    A.run([x], to, g, v => Ad.Graph.pure(to, Ad.relabel(A.shape(x), to, v)))
  )

def broadcast_to(+x: A.Any, +to: T.Nats(), g: A.Upstream()) -> A.Answer():
  A.broadcast(x, to, fits => A.run([x], to, g, v => A.spread(A.shape(x), to, v)))

def reorder(+x: A.Any, +order: T.Nats(), g: A.Upstream()) -> A.Answer():
  +s +axes = Shape.dims(order, A.shape(x)) Axes.inverse(order)
  A.run([x], s, g, v => Ad.View{axes, Ad.relabel(A.shape(x), Shape.dims(axes, s), v)})

def if_permutes(+x: A.Any, +order: T.Nats(), then: Unit -> A.Answer()) -> A.Answer():
  A.after(T.Tensor<Shape.dims(order, A.shape(x))>, Checked.permute(A.shape(x), order, A.tensor(x)), fits =>
    then(Unit{})
  )

def permute(+x: A.Any, +order: T.Nats(), g: A.Upstream()) -> A.Answer():
  if_permutes(x, order, u => reorder(x, order, g))

def transpose(+x: A.Any, +a: Nat, +b: Nat, g: A.Upstream()) -> A.Answer():
  +order = Axes.swap(Axes.all(A.shape(x)), a, b)
  A.after(T.Tensor<Shape.dims(order, A.shape(x))>, Checked.transpose(A.shape(x), a, b, A.tensor(x)), fits =>
    reorder(x, order, g)
  )

# A shape, spelt as the steps along `axis` take it.
def spelt(+x: A.Any, +axis: Nat) -> T.Nats():
  Shape.insert(axis, A.dim(x, axis), Shape.remove(axis, A.shape(x)))

def slice(+x: A.Any, +axis: Nat, +start: Nat, +count: Nat, +step: Nat, g: A.Upstream()) -> A.Answer():
  +s = Shape.resize(A.shape(x), axis, count)
  A.after(T.Tensor<s>, Checked.slice(A.shape(x), axis, start, count, step, A.tensor(x)), fits =>
    A.run([x], s, g, v =>
      Steps.slice(
        Shape.remove(axis, A.shape(x)),
        axis,
        A.dim(x, axis),
        start,
        count,
        step,
        Ad.relabel(A.shape(x), spelt(x, axis), v),
      )
    )
  )

def concat.length(rest: +List<A.Any>, +axis: Nat, length: Nat) -> Nat:
  match rest:
    case []: length
    case x <> more: concat.length(more, axis, Nat.add(length, A.dim(x, axis)))

# Joins each of `rest` in turn to what is `joined` so far.
def concat.model(
  rest: +List<A.Any>, +others: T.Nats(), +axis: Nat, +length: Nat, joined: Ad.Graph<Shape.insert(axis, length, others)>
) -> Model.Model(A.shapes(rest), Shape.insert(axis, concat.length(rest, axis, length), others)):
  match rest:
    case []: joined
    case +x <> more:
      +n = A.dim(x, axis)
      v =>
        concat.model(
          more,
          others,
          axis,
          Nat.add(length, n),
          do Ad.Graph<Shape.insert(axis, Nat.add(length, n), others)>:
            left : Shape.insert(axis, length, others) <- joined
            Steps.concat(others, axis, length, left, n, Ad.relabel(A.shape(x), Shape.insert(axis, n, others), v)),
        )

def concat.check(rest: +List<A.Any>, +first: A.Any, +axis: Nat, then: Unit -> A.Answer()) -> A.Answer():
  match rest:
    case []: A.along(first, axis, fits => then(Unit{}))
    case +x <> more:
      A.after(
        T.Tensor<Shape.resize(A.shape(first), axis, Nat.add(A.dim(first, axis), A.dim(x, axis)))>,
        Checked.concat(axis, A.shape(first), A.tensor(first), A.shape(x), A.tensor(x)),
        fits => concat.check(more, first, axis, then),
      )

def concat(+first: A.Any, +rest: +List<A.Any>, +axis: Nat, g: A.Upstream()) -> A.Answer():
  +others +n = Shape.remove(axis, A.shape(first)) A.dim(first, axis)
  concat.check(rest, first, axis, u =>
    A.run(first <> rest, Shape.insert(axis, concat.length(rest, axis, n), others), g, v =>
      concat.model(
        rest, others, axis, n, Ad.Graph.pure(spelt(first, axis), Ad.relabel(A.shape(first), spelt(first, axis), v))
      )
    )
  )

def reduce(
  +x: A.Any, +axis: Nat, g: A.Upstream(), step: Ad.Var<spelt(x, axis)> -> Ad.Graph<Shape.remove(axis, A.shape(x))>
) -> A.Answer():
  A.along(x, axis, fits =>
    A.run([x], Shape.remove(axis, A.shape(x)), g, v => step(Ad.relabel(A.shape(x), spelt(x, axis), v)))
  )

def sum(+x: A.Any, +axis: Nat, g: A.Upstream()) -> A.Answer():
  reduce(x, axis, g, v => Ad.Sum{axis, A.dim(x, axis), v})

def mean(+x: A.Any, +axis: Nat, g: A.Upstream()) -> A.Answer():
  reduce(x, axis, g, v => Ad.Mean{axis, A.dim(x, axis), v})

def max(+x: A.Any, +axis: Nat, g: A.Upstream()) -> A.Answer():
  A.after(T.Tensor<Shape.remove(axis, A.shape(x))>, Checked.max(A.shape(x), axis, A.tensor(x)), fits =>
    reduce(x, axis, g, v => Ad.Max{axis, A.dim(x, axis), v})
  )

def argmax(+x: A.Any, +axis: Nat) -> A.Answer():
  +s = Shape.remove(axis, A.shape(x))
  A.after(Ids.Indices<A.dim(x, axis), s>, Checked.argmax(A.shape(x), axis, A.tensor(x)), ids =>
    A.just(s, Ids.values(A.dim(x, axis), s, ids))
  )

def kept(x: A.Any, axes: T.Nats()) -> T.Nats():
  Axes.without(Axes.all(A.shape(x)), axes)

# With the axes that remain, `axes` must name each axis once.
def reduce_over(
  +x: A.Any,
  +axes: T.Nats(),
  g: A.Upstream(),
  step: Ad.Var<A.shape(x)> -> Ad.Graph<Shape.dims(kept(x, axes), A.shape(x))>,
) -> A.Answer():
  if_permutes(x, Shape.join(axes, kept(x, axes)), u => A.run([x], Shape.dims(kept(x, axes), A.shape(x)), g, step))

def sum_over(+x: A.Any, +axes: T.Nats(), g: A.Upstream()) -> A.Answer():
  reduce_over(x, axes, g, v => Steps.sum_over(A.shape(x), kept(x, axes), v))

def mean_over(+x: A.Any, +axes: T.Nats(), g: A.Upstream()) -> A.Answer():
  reduce_over(x, axes, g, v => Steps.mean_over(A.shape(x), kept(x, axes), v))

def softmax(+x: A.Any, +axis: Nat, g: A.Upstream()) -> A.Answer():
  A.along(x, axis, fits => A.run([x], A.shape(x), g, v => Ad.Softmax{axis, v}))

def log_softmax(+x: A.Any, +axis: Nat, g: A.Upstream()) -> A.Answer():
  A.along(x, axis, fits => A.run([x], A.shape(x), g, v => Ad.LogSoftmax{axis, v}))
