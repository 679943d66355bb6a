# The proofs of LAWS.bend.
import Base
import ./queue.bend as Q
import ./LAWS.bend as Laws

def append_nothing(-A: Data, list: +List<A>) -> {list == List.append(&2, A, list, []) : +List<A>}:
  match list:
    case []: {==}
    case head <> tail:
      %append_nothing(A, tail) : {head <> tail == head <> _ : +List<A>}
      {==}

# Turning the back round loses nothing, whatever has been moved so far.
def turning(-A: Data, back: +List<A>, front: +List<A>)
    -> {List.reverse.go(&2, A, back, front) == Laws.put_back(A, Q.pop.turn(A, back, front)) : +List<A>}:
  match back front:
    case newest <> older, _: turning(A, older, newest <> front)
    case [], []: {==}
    case [], item <> rest:
      %append_nothing(A, rest) : {item <> rest == item <> _ : +List<A>}
      {==}

def Laws.push_is_last(A, queue, item):
  Q.Queue{front, back} = queue
  {==}

def Laws.pop_is_first(A, queue):
  match queue:
    case Q.Queue{[], back}: turning(A, back, [])
    case Q.Queue{item <> rest, back}: {==}
