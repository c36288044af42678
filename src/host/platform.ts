import process from "node:process";

/** As Node names it. Whatever differs by platform takes this as an argument, so that every choice can be tested. */
export const PLATFORM: string = process.platform;
