# The datatypes of Base, and the defs that compute types.
#
# Published proofs rely on every name, type and equation in this folder, down to which argument a def inspects first.
# Add no name: a library that declares the same one would be rejected.

# The type with no values. A proof of it is a contradiction.
type Empty is Data:

# The type with one value.
type Unit is Data:
  Unit{}

# A truth value.
type Bool is Data:
  False{}
  True{}

# The outcome of a comparison: less, equal or greater.
type Cmp is Data:
  LT{}
  EQ{}
  GT{}

# A value of one of two types. `A | B` is the affine form.
type Either<q, r, -A: Kind(q), -B: Kind(r)> is Kind(q <&> r):
  Inl{value: A}
  Inr{value: B}

# A pair whose second type may depend on its first value. `(a, b)` builds one.
type Sigma<q, r, -A: Kind(q), -B: @-x: A -> Kind(r)> is Kind(q <&> r):
  Tuple{fst: A, snd: B(fst)}

# A natural number, written `3n`. Compiled code holds up to 2^48 - 1.
type Nat is Data:
  Zero{}
  Succ{pred: Nat}

# A value that may be absent.
type Maybe<q, -A: Kind(q)> is Kind(q):
  None{}
  Some{value: A}

# A value, or the error that took its place.
type Result<q, r, -E: Kind(q), -A: Kind(r)> is Kind(q <&> r):
  Fail{error: E}
  Done{value: A}

# The answer of an effect with a time limit: its value, or what is still to be done.
type Poll<q, r, -A: Kind(q), -R: Kind(r)> is Kind(q <&> r):
  Ready{value: A}
  Wait{rest: R}

# A linked list, written `[a, b]` or `a <> rest`. `+List<A>` is the form that can be copied.
type List<q, -A: Kind(q)> is Kind(q):
  Nil{}
  Con{head: A, tail: List<q, A>}

# The word of no bits.
type Word.Nil is Data:
  WNil{}

# A word of `1n+p` bits. The head is the least significant.
type Word.Con<-p: Nat> is Data:
  WCon{head: Bool, tail: Word(p)}

# The words of exactly `n` bits.
def Word(n: Nat) -> Data:
  match n:
    case 0n: Word.Nil
    case 1n+p: Word.Con<p>

# An unsigned 32-bit integer, written `3`. Its arithmetic wraps.
type U32 is Data:
  U32{data: Word(32n)}

# An IEEE 754 binary32 number, written `3.0`, as its bit pattern.
type F32 is Data:
  F32{data: Word(32n)}

# A character, written `'c'`. Any 32-bit code is allowed.
type Char is Data:
  Chr{code: U32}

# Text, as a list of code points.
type String is Data:
  SNil{}
  SCon{head: Char, tail: String}

# An array with one owner. Proofs see a binary tree; compiled code holds one block and writes in place.
type Array<-A: Type> is Type:
  ALeaf{value: A}
  ANode{xs: Array<A>, ys: Array<A>}

# A map from strings, as a crit-bit tree. A node sends a key to `hi` when the key's bit `pos` is set.
type Map<q, -V: Kind(q)> is Kind(q):
  MTip{}
  MLeaf{key: String, val: V}
  MNode{pos: Nat, lo: Map<q, V>, hi: Map<q, V>}

# How a task ends: with its answer, with a fatal message, or by ending the program.
type IO.OP<-R: Type> is Type:
  Emit{value: R}
  Halt{code: U32, message: String}
  Exit{code: U32}

# The affine pair, written `A & B`.
def Pair(-A: Type, -B: Type) -> Type:
  Sigma<&1, &1, A, _ => B>

# A witness with evidence about it, written `&x: A -> B`.
def Exists(-A: Type, -B: @-x: A -> Type) -> Type:
  Sigma<&1, &1, A, B>

# The affine choice, written `A | B`.
def Or(-A: Type, -B: Type) -> Type:
  Either<&1, &1, A, B>

# An action that answers an `A`. It is a function of its continuation, so the monad laws hold by `{==}`.
def IO(-A: Type) -> Type:
  @-R: Type -> (A -> IO.OP<R>) -> IO.OP<R>

# A set of strings.
def Set() -> Data:
  Map<&2, Unit>

# A square picture as a quadtree: one colour, or four quarters.
type Image is Data:
  Pix{color: U32}
  Qua{tl: Image, tr: Image, bl: Image, br: Image}

# The device behind a pointer event.
type Tool is Data:
  Tool.Mouse{}
  Tool.Finger{force: F32, width: F32, height: F32}
  Tool.Pen{force: F32, tangential: F32, tilt_x: F32, tilt_y: F32, twist: F32}

# Something that happened in a window.
type Event is Data:
  Key{code: U32, down: Bool}
  Text{text: String}
  Press{id: U32, tool: Tool, x: F32, y: F32, time: U32, button: U32, down: Bool}
  Move{id: U32, tool: Tool, x: F32, y: F32, time: U32}
  Leave{id: U32}
  Lost{id: U32}
  Look{dx: F32, dy: F32}
  Scroll{x: F32, y: F32, dx: F32, dy: F32}
  Focus{on: Bool}
  Close{}

# An interactive program over a state `S`: `view` draws it, and `tick` gives the next state, or `None` to stop.
type App<-S: Type> is Type:
  App{view: S -> S & Image, tick: List<&1, Event> -> S -> IO(Maybe<&1, S>)}
