# What a queue promises: it behaves as the plain list of its items.
import Base
import ./queue.bend as Q

# The items, oldest first, followed by `more`.
def items(-A: Data, queue: Q.Queue<A>, more: +List<A>) -> +List<A>:
  Q.Queue{front, back} = queue
  List.append(&2, A, front, List.reverse.go(&2, A, back, more))

# The popped item, and then those that are left.
def put_back(-A: Data, popped: Q.Popped<A>) -> +List<A>:
  match popped:
    case Q.Nothing{}: []
    case Q.Oldest{item, rest}: item <> items(A, rest, [])

# A pushed item comes after all the others.
law push_is_last:
  for -A: Data
  for queue: Q.Queue<A>
  for -item: A
  {items(A, queue, [item]) == items(A, Q.push(A, queue, item), []) : +List<A>}

# A popped item came before all the others, and nothing is popped only from an empty queue.
law pop_is_first:
  for -A: Data
  for queue: Q.Queue<A>
  {items(A, queue, []) == put_back(A, Q.pop(A, queue)) : +List<A>}
