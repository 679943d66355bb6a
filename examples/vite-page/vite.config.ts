import bend from "bendts/vite";
import { defineConfig } from "vite";

export default defineConfig({ plugins: [bend()] });
