# What the classifier's gradient is: reverse mode gives exactly textbook backpropagation, for all sizes and inputs.
import Base
import bendts-tensor@1.0.0.0/tensor.bend as T
import bendts-tensor@1.0.0.0/elementwise.bend as E
import bendts-tensor@1.0.0.0/indices.bend as Ids
import bendts-tensor@1.0.0.0/math.bend as Math
import bendts-tensor@1.0.0.0/nn.bend as NN
import bendts-tensor@1.0.0.0/model.bend as Model
import ./model.bend as Spirals

# The gradient of the mean cross-entropy for the logits: (softmax - one_hot) / n.
def for_logits(+n: Nat, logits: T.Tensor<[n, 2n]>, labels: Ids.Indices<2n, [n]>) -> T.Tensor<[n, 2n]>:
  share = T.view([n], [], E.divide([], F32.from_nat(n), T.ones([])))
  T.zip3(
    ~(v => log => hit => (v * (Math.quick_exp(log) - hit) : F32)),
    [n, 2n],
    T.view([n, 2n], [0n], share),
    NN.log_softmax([n], 1n, 2n, logits),
    Ids.one_hot([n], 1n, 2n, labels),
  )

# Back through a layer and the relu before it: g times the transposed weights, where that relu was active.
def for_sums(+n: Nat, +i: Nat, +o: Nat, g: T.Tensor<[n, o]>, w: T.Tensor<[i, o]>, x: T.Tensor<[n, i]>)
    -> T.Tensor<[n, i]>:
  T.zip(
    ~(d => active => Bool.pick(F32, F32.is_le(active, 0.0), 0.0, d)),
    [n, i],
    T.contract([n, i], o, [1n, 0n], g, [2n, 0n], w),
    x,
  )

# The transposed input times g.
def for_weights(+n: Nat, +i: Nat, +o: Nat, x: T.Tensor<[n, i]>, g: T.Tensor<[n, o]>) -> T.Tensor<[i, o]>:
  T.contract([i, o], n, [0n, 1n], x, [0n, 2n], g)

def backprop(
  +n: Nat, +h: Nat, +x: T.Tensor<[n, 2n]>, labels: Ids.Indices<2n, [n]>, params: Model.Tensors(Spirals.Layers(h))
) -> Model.Tensors(Spirals.Layers(h)):
  (w1, b1, +w2, b2, +w3, b3, end) = params
  +first = E.relu([n, h], NN.linear(n, 2n, h, x, w1, b1))
  +second = E.relu([n, h], NN.linear(n, h, h, first, w2, b2))
  +g3 = for_logits(n, NN.linear(n, h, 2n, second, w3, b3), labels)
  +g2 = for_sums(n, h, 2n, g3, w3, second)
  +g1 = for_sums(n, h, h, g2, w2, first)
  (
    for_weights(n, 2n, h, x, g1),
    T.sum([h], 0n, n, g1),
    for_weights(n, h, h, first, g2),
    T.sum([h], 0n, n, g2),
    for_weights(n, h, 2n, second, g3),
    T.sum([2n], 0n, n, g3),
    Unit{}
  )

# The checker evaluates both sides. That removes every closure and slot of reverse mode, and leaves the same kernels.
def gradient_is_backprop(
  -n: Nat, -h: Nat, -x: T.Tensor<[n, 2n]>, -labels: T.Tensor<[n]>, params: Model.Tensors(Spirals.Layers(h))
) -> {
  backprop(n, h, x, Ids.Indices{labels}, params)
  == Model.gradient(Spirals.Layers(h), params, Spirals.loss(n, h, x, Ids.Indices{labels}))
  : Model.Tensors(Spirals.Layers(h))
}:
  (w1, b1, w2, b2, w3, b3, end) = params
  {==}
