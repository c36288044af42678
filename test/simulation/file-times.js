// A story's clock is not the file system's, and the product compares the two. So the cast writes down when its clock
// moved, and the product is shown each file's time on that clock.
import fs from "node:fs";

const readRows = (timeline) =>
  fs.readFileSync(timeline, "utf8").trim().split("\n").map((row) => row.split(" ").map(Number));

/** Files from before the first row are given its time too. */
export function noteTime(timeline, time) {
  const touch = () => {
    fs.writeFileSync(`${timeline}.tick`, "tick");
    return fs.statSync(`${timeline}.tick`).mtimeMs;
  };
  // The file system's clock moves in ticks, and no earlier file may share this one.
  const last = touch();
  let tick = touch();
  while (tick === last) tick = touch();
  fs.appendFileSync(timeline, `${fs.existsSync(timeline) ? tick : performance.timeOrigin} ${time}\n`);
}

/** Gives the function from a file's real time to the story's. It keeps the order of files that one act wrote. */
export function readTimeline(timeline) {
  const rows = readRows(timeline);
  return (real) => {
    const [began, time] = rows.findLast(([began]) => began <= real) ?? [];
    // Any other time is one that the product has set itself.
    return began && real <= performance.timeOrigin + performance.now() + 1000 ? time + (real - began) / 1000 : real;
  };
}
