# Counts the lines, words and characters of each file on the command line, with a task for each file.
import Base

type Counts is Data:
  Counts{lines: Nat, words: Nat, characters: Nat}

# An effect that can fail answers this, with the system's error number and its text.
def Outcome(A: Type) -> Type:
  Result<&1, &1, U32 & String, A>

def one_if(holds: Bool) -> Nat:
  Bool.pick(Nat, holds, 1n, 0n)

def add(a: Counts, b: Counts) -> Counts:
  Counts{lines_a, words_a, characters_a} = a
  Counts{lines_b, words_b, characters_b} = b
  Counts{Nat.add(lines_a, lines_b), Nat.add(words_a, words_b), Nat.add(characters_a, characters_b)}

# A word starts at a character that is not a space and does not follow another.
def scan(text: String, after_space: Bool, so_far: Counts) -> Counts:
  match text:
    case SNil{}: so_far
    case SCon{+c, rest}:
      +is_space = Char.is_space(c)
      starts_word = Bool.and(after_space, Bool.not(is_space))
      scan(rest, is_space, add(so_far, Counts{one_if(Char.is_eq(c, '\n')), one_if(starts_word), 1n}))

def count_text(text: String) -> Counts:
  scan(text, True{}, Counts{0n, 0n, 0n})

# A file has one owner, so each effect hands it back beside its answer.
def close_and_count(read: File & Outcome(String)) -> IO(Outcome(Counts)):
  (file, text) = read
  do IO<Outcome(Counts)>:
    File.close(file)
    IO.pure(Outcome(Counts), Result.map(&1, &1, U32 & String, String, Counts, count_text, text))

def count_opened(opened: Outcome(File)) -> IO(Outcome(Counts)):
  match opened:
    case Fail{error}: IO.pure(Outcome(Counts), Fail{error})
    case Done{file}:
      do IO<Outcome(Counts)>:
        read : File & Outcome(String) <- File.read(file, 4294967295)
        close_and_count(read)

def count_file(path: String) -> IO(Outcome(Counts)):
  do IO<Outcome(Counts)>:
    opened : Outcome(File) <- File.open(path, "r")
    count_opened(opened)

def print_row(counts: Counts, name: String) -> IO(Unit):
  Counts{lines, words, characters} = counts
  IO.print(Nat.show(lines) ++ "\t" ++ Nat.show(words) ++ "\t" ++ Nat.show(characters) ++ "\t" ++ name)

# Prints a file's row and gives its counts, or ends the program with the reason that it has none.
def report(path: String, outcome: Outcome(Counts)) -> IO(Counts):
  match outcome:
    case Fail{(code, reason)}: IO.die(Counts, 1, path ++ ": " ++ reason)
    case Done{+counts}:
      do IO<Counts>:
        print_row(counts, path)
        IO.pure(Counts, counts)

# Starts a task for each file. `earlier` waits for the tasks before it, so the rows come in the order of the paths.
def count_all(paths: List<String>, earlier: IO(Counts)) -> IO(Counts):
  match paths:
    case []: earlier
    case +path <> rest:
      do IO<Counts>:
        task : Chan(Outcome(Counts)) <- IO.fork(Outcome(Counts), count_file(path))
        count_all(
          rest,
          do IO<Counts>:
            total : Counts <- earlier
            outcome : Outcome(Counts) <- IO.join(Outcome(Counts), task)
            counts : Counts <- report(path, outcome)
            IO.pure(Counts, add(total, counts)),
        )

def run(args: List<String>) -> IO(Unit):
  match args:
    case program <> first <> others:
      do IO<Unit>:
        total : Counts <- count_all(first <> others, IO.pure(Counts, Counts{0n, 0n, 0n}))
        print_row(total, "total")
    case _: IO.die(Unit, 2, "usage: bendts run main.bend -- FILE...")

def main() -> IO(Unit):
  do IO<Unit>:
    args : List<String> <- IO.args
    run(args)
