#!/usr/bin/env node
import process from "node:process";
import { runCommandLine } from "./surfaces/cli/run.ts";

process.exitCode = await runCommandLine(process.argv.slice(2));
