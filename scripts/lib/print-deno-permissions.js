// For the task in deno.json, which can read the list only from a program's output.
import { DENO_PERMISSIONS_TO_SERVE } from "../../src/host/deno.ts";

console.log(DENO_PERMISSIONS_TO_SERVE.join(" "));
