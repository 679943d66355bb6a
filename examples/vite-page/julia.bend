# Paints a Julia set into an array of pixels, in place.
import Base

type Complex is Data:
  Complex{re: F32, im: F32}

def square_plus(z: Complex, c: Complex) -> Complex:
  Complex{+x, +y} = z
  Complex{re, im} = c
  Complex{(x * x - y * y + re : F32), (2.0 * x * y + im : F32)}

def has_escaped(z: Complex) -> Bool:
  Complex{+x, +y} = z
  F32.is_gt((x * x + y * y : F32), 4.0)

# How many of the steps are left when `z` escapes. None are, if it never does.
def steps_left(steps: Nat, escaped: Bool, z: Complex, +c: Complex) -> Nat:
  match steps escaped:
    case 0n _: 0n
    case 1n+left True{}: left
    case 1n+left False{}:
      +next = square_plus(z, c)
      steps_left(left, has_escaped(next), next, c)

# Alpha, blue, green and red, from the highest byte down. The later a point escapes, the brighter it is.
def colour(left: Nat) -> U32:
  +glow = (255 - U32.from_nat(left) * 4 : U32)
  blue = U32.min(U32.mul(glow, 3), 255)
  (4278190080 .|. (blue << 16n) .|. (glow << 8n) .|. glow * glow / 255 : U32)

# Where a pixel of a picture `side` wide lies, on an axis from -1.6 to 1.6.
def coordinate(pixel: U32, side: U32) -> F32:
  (3.2 * U32.to_f32(pixel) / U32.to_f32(side) - 1.6 : F32)

# Paints the first `count` pixels of a square picture of the Julia set of `c`.
def paint(count: Nat, +side: U32, +c: Complex, pixels: Array<U32>) -> Array<U32>:
  match count:
    case 0n: pixels
    case 1n++last:
      +at = U32.from_nat(last)
      z = {Complex{coordinate(U32.mod(at, side), side), coordinate(U32.div(at, side), side)} : Complex}
      paint(last, side, c, Array.set(U32, pixels, at, colour(steps_left(64n, False{}, z, c))))
