# Building actions out of actions: the monad, failure, and tasks with answers.

# The action that does nothing and answers `value`: the `return` of `do IO<A>:`.
def IO.pure(-A: Type, value: A) -> IO(A):
  R => next => next(value)

# Runs an action, then the one that `f` makes of its answer: the `<-` of `do IO<A>:`.
def IO.bind(-A: Type, -B: Type, action: IO(A), f: A -> IO(B)) -> IO(B):
  R => next => action(R, answer => f(answer, R, next))

# Ends the program with a status, and a line on standard error.
def IO.die(-A: Type, code: U32, text: String) -> IO(A):
  R => next => Halt{code, text}

# Ends the program with a status from 0 to 255.
def IO.exit(code: U32) -> IO(Unit):
  R => next => Exit{code}

# Answers the value of a success, and ends the program with the code and text of a failure.
def IO.pass(-A: Type, result: Result<&1, &1, U32 & String, A>) -> IO(A):
  match result:
    case Done{value}: IO.pure(A, value)
    case Fail{(code, text)}: IO.die(A, code, text)

# Runs an effect that may fail, and ends the program if it does.
def IO.try(-A: Type, action: IO(Result<&1, &1, U32 & String, A>)) -> IO(A):
  IO.bind(Result<&1, &1, U32 & String, A>, A, action, IO.pass(A))

# Starts a task that sends its answer to a channel, and answers that channel.
def IO.fork.go(-A: Type, action: IO(A), channel: Chan(A)) -> IO(Chan(A)):
  +shared = channel
  task = IO.bind(A, Result<&1, &1, A, Unit>, action, answer => Chan.send(A, shared, answer))
  IO.bind(Unit, Chan(A), IO.spawn(Result<&1, &1, A, Unit>, task), _ => IO.pure(Chan(A), shared))

# Starts a task, and answers a channel for `IO.join`.
def IO.fork(-A: Type, action: IO(A)) -> IO(Chan(A)):
  IO.bind(Chan(A), Chan(A), Chan.new(A, 1), IO.fork.go(A, action))

# Closes the channel that an answer came from.
def IO.join.go(-A: Type, channel: Chan(A), received: Maybe<&1, A>) -> IO(A):
  match received:
    case None{}: IO.die(A, 1, "IO.join: the channel was closed")
    case Some{answer}: IO.bind(Unit, A, Chan.close(A, channel), _ => IO.pure(A, answer))

# Waits for the answer of a forked task. A second join ends the program.
def IO.join(-A: Type, +channel: Chan(A)) -> IO(A):
  IO.bind(Maybe<&1, A>, A, Chan.recv(A, channel), IO.join.go(A, channel))

# Races an action against a timer, and answers `None` if the timer wins. The loser still runs to its end.
def IO.within(-A: Type, ms: U32, action: IO(A)) -> IO(Maybe<&1, A>):
  work = IO.bind(A, Maybe<&1, A>, action, answer => IO.pure(Maybe<&1, A>, Some{answer}))
  timer = IO.bind(Unit, Maybe<&1, A>, IO.sleep(ms), _ => IO.pure(Maybe<&1, A>, None{}))
  race = IO.bind(Chan(Maybe<&1, A>), Chan(Maybe<&1, A>), IO.fork(Maybe<&1, A>, work), IO.fork.go(Maybe<&1, A>, timer))
  IO.bind(Chan(Maybe<&1, A>), Maybe<&1, A>, race, channel => IO.join(Maybe<&1, A>, channel))

# Runs the action that `f` makes of each element, in order.
def List.for_each(~q: Quant, ~A: Kind(q), ~f: A -> IO(Unit), list: List<q, A>) -> IO(Unit):
  match list:
    case []: IO.pure(Unit, Unit{})
    case x <> xs: IO.bind(Unit, Unit, f(x), _ => List.for_each(~q, ~A, ~f, xs))
