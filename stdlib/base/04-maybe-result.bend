# Values that may be absent, and computations that may fail. Both work in `do` blocks.

# Wraps a value in `Some`: the `return` of `do Maybe<A>:`.
def Maybe.pure(q, -A: Kind(q), value: A) -> Maybe<q, A>:
  Some{value}

# Goes on with `f` if there is a value: the `<-` of `do Maybe<A>:`.
def Maybe.bind(q, -A: Kind(q), -B: Kind(q), maybe: Maybe<q, A>, f: A -> Maybe<q, B>) -> Maybe<q, B>:
  match maybe:
    case None{}: None{}
    case Some{value}: f(value)

# Applies `f` to the value, if there is one.
def Maybe.map(q, -A: Kind(q), -B: Kind(q), f: A -> B, maybe: Maybe<q, A>) -> Maybe<q, B>:
  match maybe:
    case None{}: None{}
    case Some{value}: Some{f(value)}

# The value, or `fallback` if there is none.
def Maybe.default(q, -A: Kind(q), maybe: Maybe<q, A>, fallback: A) -> A:
  match maybe:
    case None{}: fallback
    case Some{value}: value

# `first` if it holds a value, and otherwise `second`.
def Maybe.or(q, -A: Kind(q), first: Maybe<q, A>, second: Maybe<q, A>) -> Maybe<q, A>:
  match first:
    case None{}: second
    case Some{value}: Some{value}

# Whether there is a value.
def Maybe.is_some(q, -A: Kind(q), maybe: Maybe<q, A>) -> Bool:
  match maybe:
    case None{}: False{}
    case Some{_}: True{}

# Whether there is no value.
def Maybe.is_none(q, -A: Kind(q), maybe: Maybe<q, A>) -> Bool:
  Bool.not(Maybe.is_some(q, A, maybe))

# Wraps a value in `Done`: the `return` of `do Result<E, A>:`.
def Result.pure(q, r, -E: Kind(q), -A: Kind(r), value: A) -> Result<q, r, E, A>:
  Done{value}

# Goes on with `f` after a success, and passes a failure on: the `<-` of `do Result<E, A>:`.
def Result.bind(q, r, -E: Kind(q), -A: Kind(r), -B: Kind(r), result: Result<q, r, E, A>, f: A -> Result<q, r, E, B>)
    -> Result<q, r, E, B>:
  match result:
    case Fail{error}: Fail{error}
    case Done{value}: f(value)

# Applies `f` to the value of a success.
def Result.map(q, r, -E: Kind(q), -A: Kind(r), -B: Kind(r), f: A -> B, result: Result<q, r, E, A>)
    -> Result<q, r, E, B>:
  match result:
    case Fail{error}: Fail{error}
    case Done{value}: Done{f(value)}

# The value of a success, or `fallback` after a failure.
def Result.default(q, r, -E: Kind(q), -A: Kind(r), result: Result<q, r, E, A>, fallback: A) -> A:
  match result:
    case Fail{_}: fallback
    case Done{value}: value

# Whether this is a success.
def Result.is_done(q, r, -E: Kind(q), -A: Kind(r), result: Result<q, r, E, A>) -> Bool:
  match result:
    case Fail{_}: False{}
    case Done{_}: True{}

# Whether this is a failure.
def Result.is_fail(q, r, -E: Kind(q), -A: Kind(r), result: Result<q, r, E, A>) -> Bool:
  Bool.not(Result.is_done(q, r, E, A, result))
