# The effects of the process, its tasks and its files. The compiler gives each one its meaning by name, and never
# opens the script. A failure is `Fail{(code, text)}`, where the code is the host's `errno`.

# Writes a line to standard output.
def IO.print(text: String) -> IO(Unit):
  import "runtime.js"

# Writes to standard output, without a newline.
def IO.write(text: String) -> IO(Unit):
  import "runtime.js"

# Writes a line to standard error.
def IO.print_err(text: String) -> IO(Unit):
  import "runtime.js"

# The value of an environment variable. It fails with 2 if the variable is unset.
def IO.get_env(name: String) -> IO(Result<&1, &1, U32 & String, String>):
  import "runtime.js"

# The program as it was invoked, then its arguments.
def IO.args() -> IO(List<&1, String>):
  import "runtime.js"

# `IO.args`, as bytes.
def IO.args_bytes() -> IO(List<&1, List<&2, U32>>):
  import "runtime.js"

# 32 bits from the system's secure source.
def IO.random_u32() -> IO(Result<&1, &1, U32 & String, U32>):
  import "runtime.js"

# Whole milliseconds on a monotonic clock. It is not the date.
def IO.now() -> IO(Nat):
  import "runtime.js"

# The number of threads that run tasks, which is 1 in JavaScript.
def IO.thread_count() -> IO(U32):
  import "runtime.js"

# Waits for some milliseconds. Even 0 lets the other tasks run.
def IO.sleep(ms: U32) -> IO(Unit):
  import "runtime.js"

# Starts a task and drops its answer. The program lasts until every task has finished.
def IO.spawn(-A: Type, task: IO(A)) -> IO(Unit):
  import "runtime.js"

# Runs a program without a shell, and answers its status, output and error output.
# It fails with 27 if the two outputs pass `limit` bytes, and with 110 after `ms` milliseconds.
def Process.run(program: String, arguments: List<&1, String>, stdin: String, limit: U32, ms: U32)
    -> IO(Result<&1, &1, U32 & String, U32 & String & String>):
  import "runtime.js"

# A first-in, first-out channel between tasks. It can be copied.
law Chan:
  for -A: Type
  Data

# Makes a channel. With capacity 0, a value passes only when a sender and a receiver meet.
def Chan.new(-A: Type, capacity: U32) -> IO(Chan(A)):
  import "runtime.js"

# Sends a value, and waits for room if it must. A closed channel hands the value back.
def Chan.send(-A: Type, channel: Chan(A), value: A) -> IO(Result<&1, &1, A, Unit>):
  import "runtime.js"

# Waits for the oldest value. `None` once the channel is closed and empty.
def Chan.recv(-A: Type, channel: Chan(A)) -> IO(Maybe<&1, A>):
  import "runtime.js"

# `Chan.send`, or `Wait` with the value after `ms` milliseconds.
def Chan.try_send(-A: Type, channel: Chan(A), value: A, ms: U32) -> IO(Poll<&1, &1, Result<&1, &1, A, Unit>, A>):
  import "runtime.js"

# `Chan.recv`, or `Wait` after `ms` milliseconds.
def Chan.try_recv(-A: Type, channel: Chan(A), ms: U32) -> IO(Poll<&1, &1, Maybe<&1, A>, Unit>):
  import "runtime.js"

# Closes the channel and wakes the tasks that wait on it. Buffered values can still be received.
def Chan.close(-A: Type, channel: Chan(A)) -> IO(Unit):
  import "runtime.js"

# An open file. It cannot be copied, so each effect hands it back, even on failure.
law File:
  Type

# Opens a file: `"r"` reads, `"r+"` reads and writes, `"w"` truncates, `"a"` appends, and `"x"` must create it.
def File.open(path: String, mode: String) -> IO(Result<&1, &1, U32 & String, File>):
  import "runtime.js"

# `File.open`, for a path that need not be UTF-8.
def File.open_bytes(path: List<&2, U32>, mode: String) -> IO(Result<&1, &1, U32 & String, File>):
  import "runtime.js"

# Reads `limit` bytes as UTF-8, or fewer at the end of the file. A character split between two reads is lost.
def File.read(file: File, limit: U32) -> IO(File & Result<&1, &1, U32 & String, String>):
  import "runtime.js"

# `File.read`, but it stops after a newline, which it includes.
def File.read_line(file: File, limit: U32) -> IO(File & Result<&1, &1, U32 & String, String>):
  import "runtime.js"

# Reads `limit` bytes, or fewer at the end of the file.
def File.read_bytes(file: File, limit: U32) -> IO(File & Result<&1, &1, U32 & String, List<&2, U32>>):
  import "runtime.js"

# Reads bytes at an offset, and leaves the position alone.
def File.read_at(file: File, offset: U32, limit: U32) -> IO(File & Result<&1, &1, U32 & String, List<&2, U32>>):
  import "runtime.js"

# The size in bytes. It fails with 75 from 4 GiB up.
def File.size(file: File) -> IO(File & Result<&1, &1, U32 & String, U32>):
  import "runtime.js"

# Writes all of the text, as UTF-8.
def File.write(file: File, text: String) -> IO(File & Result<&1, &1, U32 & String, Unit>):
  import "runtime.js"

# Writes all of the bytes. A value above 255 fails with 22, and nothing is written.
def File.write_bytes(file: File, bytes: List<&2, U32>) -> IO(File & Result<&1, &1, U32 & String, Unit>):
  import "runtime.js"

# Writes bytes at an offset, and leaves the position alone. It fails with 22 in mode `"a"`.
def File.write_at(file: File, offset: U32, bytes: List<&2, U32>) -> IO(File & Result<&1, &1, U32 & String, Unit>):
  import "runtime.js"

# Closes the file.
def File.close(file: File) -> IO(Unit):
  import "runtime.js"
