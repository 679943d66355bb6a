# A first-in, first-out queue, kept as two lists so that each item is moved only once.
import Base

# The oldest item heads `front`, and the newest heads `back`.
type Queue<-A: Data> is Data:
  Queue{front: +List<A>, back: +List<A>}

# What `pop` finds.
type Popped<-A: Data> is Data:
  Nothing{}
  Oldest{item: A, rest: Queue<A>}

# A queue with nothing in it.
def empty(-A: Data) -> Queue<A>:
  Queue{[], []}

# Adds an item at the back.
def push(-A: Data, queue: Queue<A>, item: A) -> Queue<A>:
  Queue{front, back} = queue
  Queue{front, item <> back}

# Turns `back` round, onto `front`, and takes the first item.
def pop.turn(-A: Data, back: +List<A>, front: +List<A>) -> Popped<A>:
  match back front:
    case newest <> older, _: pop.turn(A, older, newest <> front)
    case [], []: Nothing{}
    case [], item <> rest: Oldest{item, Queue{rest, []}}

# Takes the item at the front.
def pop(-A: Data, queue: Queue<A>) -> Popped<A>:
  match queue:
    case Queue{[], back}: pop.turn(A, back, [])
    case Queue{item <> rest, back}: Oldest{item, Queue{rest, back}}
