# Posts `size` payments to a search tree of accounts, then adds interest and audits it 200 times.
# Measures recursion on two children, paths copied on insertion, records, and sums of Nats.
import Base

type Account is Data:
  Account{id: U32, balance: Nat, payments: Nat}

type Tree is Data:
  Leaf{}
  Node{left: Tree, account: Account, right: Tree}

type Audit is Data:
  Audit{accounts: Nat, richest: Nat, height: Nat}

def next(seed: U32) -> U32:
  (seed * 1664525 + 1013904223 : U32)

def compare_root(tree: Tree, id: U32) -> Cmp:
  match tree:
    case Leaf{}:
      EQ{}
    case Node{left, Account{own, balance, payments}, right}:
      U32.cmp(id, own)

# `order` is `compare_root(tree, id)`: a match needs it as a parameter.
def post(tree: Tree, order: Cmp, +id: U32, amount: Nat) -> Tree:
  match tree order:
    case Leaf{} _:
      Node{Leaf{}, Account{id, amount, 1n}, Leaf{}}
    case Node{+left, account, right} LT{}:
      Node{post(left, compare_root(left, id), id, amount), account, right}
    case Node{left, account, +right} GT{}:
      Node{left, account, post(right, compare_root(right, id), id, amount)}
    case Node{left, Account{own, balance, payments}, right} EQ{}:
      Node{left, Account{own, (balance + amount : Nat), 1n+payments}, right}

def post_all(count: Nat, +seed: U32, +tree: Tree) -> Tree:
  match count:
    case 0n:
      tree
    case 1n+rest:
      +id = (seed >> 19n : U32)
      post_all(rest, next(seed), post(tree, compare_root(tree, id), id, U32.to_nat(((seed >> 5n) .&. 1023 : U32))))

def add_interest(tree: Tree) -> Tree:
  match tree:
    case Leaf{}:
      Leaf{}
    case Node{left, Account{id, +balance, payments}, right}:
      Node{add_interest(left), Account{id, (balance + balance / 100n : Nat), payments}, add_interest(right)}

def combine(low: Audit, account: Account, high: Audit) -> Audit:
  match low account high:
    case Audit{m, a, g} Account{id, balance, payments} Audit{n, b, h}:
      Audit{1n+(m + n : Nat), Nat.max(balance, Nat.max(a, b)), 1n+Nat.max(g, h)}

def audit(tree: Tree) -> Audit:
  match tree:
    case Leaf{}:
      Audit{0n, 0n, 0n}
    case Node{left, account, right}:
      combine(audit(left), account, audit(right))

def total(tree: Tree) -> Nat:
  match tree:
    case Leaf{}:
      0n
    case Node{left, Account{id, balance, payments}, right}:
      (total(left) + balance + total(right) : Nat)

def digest(found: Audit, money: Nat, sum: U32) -> U32:
  Audit{accounts, richest, height} = found
  (sum * 31 + U32.from_nat((money + accounts + richest * height : Nat)) : U32)

def close_years(years: Nat, +tree: Tree, sum: U32) -> U32:
  match years:
    case 0n:
      sum
    case 1n+rest:
      close_years(rest, add_interest(tree), digest(audit(tree), total(tree), sum))

def run(size: U32) -> U32:
  close_years(200n, post_all(U32.to_nat(size), 1, Leaf{}), 0)
