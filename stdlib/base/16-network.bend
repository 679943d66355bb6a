# TCP and UDP. A host is an IPv4 address in dotted decimal: names are not resolved.
# A socket cannot be copied, so each effect hands it back, even on failure.

# A TCP connection or a UDP socket.
law Socket:
  Type

# A TCP port that accepts connections.
law Listener:
  Type

# Closes the socket.
def Socket.close(socket: Socket) -> IO(Unit):
  import "runtime.js"

# Stops listening. Connections that were accepted stay open.
def Listener.close(listener: Listener) -> IO(Unit):
  import "runtime.js"

# Listens for connections.
def TCP.listen(host: String, port: U32) -> IO(Result<&1, &1, U32 & String, Listener>):
  import "runtime.js"

# Waits for the next connection.
def TCP.accept(listener: Listener) -> IO(Listener & Result<&1, &1, U32 & String, Socket>):
  import "runtime.js"

# `TCP.accept`, or `Wait` after `ms` milliseconds.
def TCP.try_accept(listener: Listener, ms: U32)
    -> IO(Listener & Poll<&1, &1, Result<&1, &1, U32 & String, Socket>, Unit>):
  import "runtime.js"

# Opens a connection.
def TCP.connect(host: String, port: U32) -> IO(Result<&1, &1, U32 & String, Socket>):
  import "runtime.js"

# Sends all of the text as UTF-8. A failure carries the bytes that were not sent.
def TCP.send(socket: Socket, text: String) -> IO(Socket & Result<&1, &1, (U32 & String) & List<&2, U32>, Unit>):
  import "runtime.js"

# `TCP.send`, or `Wait` with the unsent bytes after `ms` milliseconds.
def TCP.try_send(socket: Socket, text: String, ms: U32)
    -> IO(Socket & Poll<&1, &1, Result<&1, &1, (U32 & String) & List<&2, U32>, Unit>, List<&2, U32>>):
  import "runtime.js"

# Waits for text as UTF-8, and takes at most `limit` bytes. `None` once the peer has finished sending.
def TCP.recv(socket: Socket, limit: U32) -> IO(Socket & Result<&1, &1, U32 & String, Maybe<&1, String>>):
  import "runtime.js"

# `TCP.recv`, or `Wait` after `ms` milliseconds.
def TCP.try_recv(socket: Socket, limit: U32, ms: U32)
    -> IO(Socket & Poll<&1, &1, Result<&1, &1, U32 & String, Maybe<&1, String>>, Unit>):
  import "runtime.js"

# Sends all of the bytes. A failure carries the bytes that were not sent.
def TCP.send_bytes(socket: Socket, bytes: List<&2, U32>)
    -> IO(Socket & Result<&1, &1, (U32 & String) & List<&2, U32>, Unit>):
  import "runtime.js"

# `TCP.send_bytes`, or `Wait` with the unsent bytes after `ms` milliseconds.
def TCP.try_send_bytes(socket: Socket, bytes: List<&2, U32>, ms: U32)
    -> IO(Socket & Poll<&1, &1, Result<&1, &1, (U32 & String) & List<&2, U32>, Unit>, List<&2, U32>>):
  import "runtime.js"

# Waits for bytes, and takes at most `limit` bytes. `None` once the peer has finished sending.
def TCP.recv_bytes(socket: Socket, limit: U32) -> IO(Socket & Result<&1, &1, U32 & String, Maybe<&1, List<&2, U32>>>):
  import "runtime.js"

# `TCP.recv_bytes`, or `Wait` after `ms` milliseconds.
def TCP.try_recv_bytes(socket: Socket, limit: U32, ms: U32)
    -> IO(Socket & Poll<&1, &1, Result<&1, &1, U32 & String, Maybe<&1, List<&2, U32>>>, Unit>):
  import "runtime.js"

# Opens a datagram socket.
def UDP.bind(host: String, port: U32) -> IO(Result<&1, &1, U32 & String, Socket>):
  import "runtime.js"

# Sends one datagram of text as UTF-8. A failure hands it back.
def UDP.send_to(socket: Socket, host: String, port: U32, text: String)
    -> IO(Socket & Result<&1, &1, (U32 & String) & String, Unit>):
  import "runtime.js"

# `UDP.send_to`, or `Wait` with the datagram after `ms` milliseconds.
def UDP.try_send_to(socket: Socket, host: String, port: U32, text: String, ms: U32)
    -> IO(Socket & Poll<&1, &1, Result<&1, &1, (U32 & String) & String, Unit>, String>):
  import "runtime.js"

# Waits for a datagram, and answers its host, its port and its text as UTF-8, cut to `limit` bytes.
def UDP.recv_from(socket: Socket, limit: U32) -> IO(Socket & Result<&1, &1, U32 & String, String & U32 & String>):
  import "runtime.js"

# `UDP.recv_from`, or `Wait` after `ms` milliseconds.
def UDP.try_recv_from(socket: Socket, limit: U32, ms: U32)
    -> IO(Socket & Poll<&1, &1, Result<&1, &1, U32 & String, String & U32 & String>, Unit>):
  import "runtime.js"

# Sends one datagram of bytes. A failure hands it back.
def UDP.send_bytes_to(socket: Socket, host: String, port: U32, bytes: List<&2, U32>)
    -> IO(Socket & Result<&1, &1, (U32 & String) & List<&2, U32>, Unit>):
  import "runtime.js"

# `UDP.send_bytes_to`, or `Wait` with the datagram after `ms` milliseconds.
def UDP.try_send_bytes_to(socket: Socket, host: String, port: U32, bytes: List<&2, U32>, ms: U32)
    -> IO(Socket & Poll<&1, &1, Result<&1, &1, (U32 & String) & List<&2, U32>, Unit>, List<&2, U32>>):
  import "runtime.js"

# Waits for a datagram, and answers its host, its port and its bytes, cut to `limit` bytes.
def UDP.recv_bytes_from(socket: Socket, limit: U32)
    -> IO(Socket & Result<&1, &1, U32 & String, String & U32 & List<&2, U32>>):
  import "runtime.js"

# `UDP.recv_bytes_from`, or `Wait` after `ms` milliseconds.
def UDP.try_recv_bytes_from(socket: Socket, limit: U32, ms: U32)
    -> IO(Socket & Poll<&1, &1, Result<&1, &1, U32 & String, String & U32 & List<&2, U32>>, Unit>):
  import "runtime.js"
