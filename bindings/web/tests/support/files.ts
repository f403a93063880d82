import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const root = (path: string) =>
  fileURLToPath(new URL(`../../../../${path}`, import.meta.url));
export const read = (path: string) => readFileSync(root(path), "utf8");
