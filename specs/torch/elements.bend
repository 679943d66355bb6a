# The reference operations that make tensors, or work on each element.
import Base
import bendts-tensor@1.0.0.0/tensor.bend as T
import bendts-tensor@1.0.0.0/elementwise.bend as E
import bendts-tensor@1.0.0.0/grad.bend as Ad
import ./answer.bend as A

def zeros(+s: T.Nats()) -> A.Answer():
  A.just(s, T.zeros(s))

def ones(+s: T.Nats()) -> A.Answer():
  A.just(s, T.ones(s))

def full(+s: T.Nats(), value: A.Any) -> A.Answer():
  A.cast(value, [], x => A.just(s, T.full(s, T.item(x))))

def arange(+count: Nat, start: F32, step: F32) -> A.Answer():
  A.just([count], T.arange(count, start, step))

def eye(+n: Nat) -> A.Answer():
  A.just([n, n], T.eye(n))

def neg(+x: A.Any, g: A.Upstream()) -> A.Answer():
  A.run([x], A.shape(x), g, v => Ad.Neg{v})

def abs(+x: A.Any, g: A.Upstream()) -> A.Answer():
  A.run([x], A.shape(x), g, v => Ad.Abs{v})

def relu(+x: A.Any, g: A.Upstream()) -> A.Answer():
  A.run([x], A.shape(x), g, v => Ad.Relu{v})

def sqrt(+x: A.Any, g: A.Upstream()) -> A.Answer():
  A.run([x], A.shape(x), g, v => Ad.Sqrt{v})

def reciprocal(+x: A.Any, g: A.Upstream()) -> A.Answer():
  A.run([x], A.shape(x), g, v => Ad.Reciprocal{v})

def floor(+x: A.Any, g: A.Upstream()) -> A.Answer():
  A.run([x], A.shape(x), g, v => Ad.Floor{v})

def exp(+x: A.Any, g: A.Upstream()) -> A.Answer():
  A.run([x], A.shape(x), g, v => Ad.Exp{v})

def log(+x: A.Any, g: A.Upstream()) -> A.Answer():
  A.run([x], A.shape(x), g, v => Ad.Log{v})

def tanh(+x: A.Any, g: A.Upstream()) -> A.Answer():
  A.run([x], A.shape(x), g, v => Ad.Tanh{v})

def sigmoid(+x: A.Any, g: A.Upstream()) -> A.Answer():
  A.run([x], A.shape(x), g, v => Ad.Sigmoid{v})

def sin(+x: A.Any, g: A.Upstream()) -> A.Answer():
  A.run([x], A.shape(x), g, v => Ad.Sin{v})

def cos(+x: A.Any, g: A.Upstream()) -> A.Answer():
  A.run([x], A.shape(x), g, v => Ad.Cos{v})

def gelu(+x: A.Any, g: A.Upstream()) -> A.Answer():
  A.run([x], A.shape(x), g, v => Ad.Gelu{v})

def gelu_tanh(+x: A.Any, g: A.Upstream()) -> A.Answer():
  A.run([x], A.shape(x), g, v => Ad.GeluTanh{v})

def add(+s: T.Nats(), a: A.Any, b: A.Any, g: A.Upstream()) -> A.Answer():
  A.pair(s, s, a, b, g, v => w => Ad.Add{v, w})

def sub(+s: T.Nats(), a: A.Any, b: A.Any, g: A.Upstream()) -> A.Answer():
  A.pair(s, s, a, b, g, v => w => Ad.Sub{v, w})

def mul(+s: T.Nats(), a: A.Any, b: A.Any, g: A.Upstream()) -> A.Answer():
  A.pair(s, s, a, b, g, v => w => Ad.Mul{v, w})

def div(+s: T.Nats(), a: A.Any, b: A.Any, g: A.Upstream()) -> A.Answer():
  A.pair(s, s, a, b, g, v => w => Ad.Div{v, w})

def pow(+s: T.Nats(), a: A.Any, b: A.Any, g: A.Upstream()) -> A.Answer():
  A.pair(s, s, a, b, g, v => w => Ad.Pow{v, w})

def maximum(+s: T.Nats(), a: A.Any, b: A.Any, g: A.Upstream()) -> A.Answer():
  A.pair(s, s, a, b, g, v => w => Ad.Maximum{v, w})

def minimum(+s: T.Nats(), a: A.Any, b: A.Any, g: A.Upstream()) -> A.Answer():
  A.pair(s, s, a, b, g, v => w => Ad.Minimum{v, w})

def select(+s: T.Nats(), condition: A.Any, a: A.Any, b: A.Any, g: A.Upstream()) -> A.Answer():
  A.broadcast(condition, s, mask => A.pair(s, s, a, b, g, v => w => Ad.Select{mask, v, w}))

def compare(+s: T.Nats(), a: A.Any, b: A.Any, test: T.Tensor<s> -> T.Tensor<s> -> T.Tensor<s>) -> A.Answer():
  A.broadcast(a, s, left => A.broadcast(b, s, right => A.just(s, test(left, right))))

def eq(+s: T.Nats(), a: A.Any, b: A.Any) -> A.Answer():
  compare(s, a, b, x => y => E.eq(s, x, y))

def ne(+s: T.Nats(), a: A.Any, b: A.Any) -> A.Answer():
  compare(s, a, b, x => y => E.ne(s, x, y))

def lt(+s: T.Nats(), a: A.Any, b: A.Any) -> A.Answer():
  compare(s, a, b, x => y => E.lt(s, x, y))

def le(+s: T.Nats(), a: A.Any, b: A.Any) -> A.Answer():
  compare(s, a, b, x => y => E.le(s, x, y))

def gt(+s: T.Nats(), a: A.Any, b: A.Any) -> A.Answer():
  compare(s, a, b, x => y => E.gt(s, x, y))

def ge(+s: T.Nats(), a: A.Any, b: A.Any) -> A.Answer():
  compare(s, a, b, x => y => E.ge(s, x, y))
