import { type Complex, paint } from "./julia.bend";

const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const context = canvas.getContext("2d") as CanvasRenderingContext2D;
const image = context.createImageData(canvas.width, canvas.height);

// A Bend array has one owner and is written in place, so Bend paints straight into the image's memory.
let pixels: Uint32Array = new Uint32Array(image.data.buffer);

function draw(c: Complex): void {
  pixels = paint(pixels.length, canvas.width, c, pixels);
  context.putImageData(image, 0, 0);
  (document.querySelector("output") as HTMLOutputElement).value = `c = ${c.re.toFixed(3)} + ${c.im.toFixed(3)}i`;
}

canvas.addEventListener("pointermove", ({ offsetX, offsetY }) => {
  draw({ $: "Complex", re: (2 * offsetX) / canvas.width - 1.25, im: (2 * offsetY) / canvas.height - 1 });
});
draw({ $: "Complex", re: -0.8, im: 0.156 });
