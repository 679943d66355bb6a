# Windows, sound and interactive programs. In JavaScript no window opens, and the sound device is silent.

# An open window.
law Window:
  Type

# An open sound device.
law Audio:
  Type

# Opens a window. In JavaScript it always fails, with 95 if the arguments are valid.
def Window.open(title: String, width: U32, height: U32) -> IO(Result<&1, &1, U32 & String, Window>):
  import "runtime.js"

# Shows an image, and hands it back with the events since the last frame.
def Window.frame(window: Window, image: Image) -> IO(Window & Image & List<&1, Event>):
  import "runtime.js"

# Changes the window's title.
def Window.set_title(window: Window, title: String) -> IO(Window):
  import "runtime.js"

# Captures the pointer, or lets it go.
def Window.grab(window: Window, on: Bool) -> IO(Window):
  import "runtime.js"

# Enters or leaves full screen.
def Window.fullscreen(window: Window, on: Bool) -> IO(Window & Result<&1, &1, U32 & String, Unit>):
  import "runtime.js"

# Closes the window.
def Window.close(window: Window) -> IO(Unit):
  import "runtime.js"

# Opens a sound device, at 8000 to 192000 samples a second.
def Audio.open(rate: U32) -> IO(Result<&1, &1, U32 & String, Audio>):
  import "runtime.js"

# Plays samples, and answers how many are still queued: none, on the silent device.
def Audio.write(audio: Audio, samples: List<&2, F32>) -> IO(Audio & U32):
  import "runtime.js"

# Closes the sound device.
def Audio.close(audio: Audio) -> IO(Unit):
  import "runtime.js"

# Waits for four parts of an image to be discarded.
def Image.drop.join(a: Unit, b: Unit, c: Unit, d: Unit) -> Unit:
  match a b c d:
    case Unit{} Unit{} Unit{} Unit{}: Unit{}

# Discards an image without looking at it.
def Image.sink(image: Image) -> Unit:
  Unit{}

# Discards an image, part by part.
def Image.drop(image: Image) -> Unit:
  match image:
    case Pix{_}: Unit{}
    case Qua{tl, tr, bl, br}: Image.drop.join(Image.drop(tl), Image.drop(tr), Image.drop(bl), Image.drop(br))

# Discards an image, with the quarters down to `depth` as independent work.
def Image.free(+depth: Nat, image: Image) -> Unit:
  match depth image:
    case 0n _: Image.sink(image)
    case 1n+d Pix{_}: Unit{}
    case 1n+d Qua{tl, tr, bl, br}:
      a b c e = Image.free(d, tl) Image.free(d, tr) Image.free(d, bl) Image.free(d, br)
      Image.drop.join(a, b, c, e)

# Goes on with the next state, or closes the window if there is none.
def App.next(-S: Type, window: Window, again: Window -> S -> IO(Unit), ticked: Maybe<&1, S>) -> IO(Unit):
  match ticked:
    case None{}: Window.close(window)
    case Some{state}: again(window, state)

# Gives a frame's events to `tick`.
def App.turn(
  -S: Type,
  frame: Window & Image & List<&1, Event>,
  tick: List<&1, Event> -> S -> IO(Maybe<&1, S>),
  state: S,
  again: Window -> S -> IO(Unit),
) -> IO(Unit):
  (window, _, events) = frame
  IO.bind(Maybe<&1, S>, Unit, tick(events, state), App.next(S, window, again))

# Shows the image of a state, and takes a turn.
def App.draw(
  -S: Type,
  window: Window,
  viewed: S & Image,
  tick: List<&1, Event> -> S -> IO(Maybe<&1, S>),
  again: Window -> S -> IO(Unit),
) -> IO(Unit):
  (state, image) = viewed
  shown = Window.frame(window, image)
  IO.bind(Window & Image & List<&1, Event>, Unit, shown, frame => App.turn(S, frame, tick, state, again))

# Runs one frame of an app.
def App.step(-S: Type, app: App<S>, window: Window, state: S, again: Window -> S -> IO(Unit)) -> IO(Unit):
  App{view, tick} = app
  App.draw(S, window, view(state), tick, again)

# Runs at most `frames` frames, then closes the window.
def App.loop(~S: Type, ~app: App<S>, frames: Nat, window: Window, state: S) -> IO(Unit):
  match frames:
    case 0n: Window.close(window)
    case 1n+k: App.step(S, app, window, state, open => next => App.loop(~S, ~app, k, open, next))

# Opens a window, and runs an app in it until its `tick` answers `None`.
def App.run(~S: Type, ~app: App<S>, title: String, width: U32, height: U32, state: S) -> IO(Unit):
  opening = IO.try(Window, Window.open(title, width, height))
  IO.bind(Window, Unit, opening, window => App.loop(~S, ~app, 4294967295n, window, state))

# Goes on with the next state, if there is one.
def App.more(-S: Type, again: S -> IO(Maybe<&1, S>), ticked: Maybe<&1, S>) -> IO(Maybe<&1, S>):
  match ticked:
    case None{}: IO.pure(Maybe<&1, S>, None{})
    case Some{state}: again(state)

# Gives one list of events to an app.
def App.fold(-S: Type, app: App<S>, events: List<&1, Event>, state: S, again: S -> IO(Maybe<&1, S>))
    -> IO(Maybe<&1, S>):
  App{_, tick} = app
  IO.bind(Maybe<&1, S>, Maybe<&1, S>, tick(events, state), App.more(S, again))

# Plays lists of events to an app without a window, and answers its last state, or `None` if it stopped.
def App.play(~S: Type, ~app: App<S>, frames: List<&1, List<&1, Event>>, state: S) -> IO(Maybe<&1, S>):
  match frames:
    case []: IO.pure(Maybe<&1, S>, Some{state})
    case events <> more: App.fold(S, app, events, state, next => App.play(~S, ~app, more, next))
