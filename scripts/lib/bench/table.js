/** A Markdown table, padded as dprint would. */
export function table(header, ...rows) {
  const widths = header.map((_, column) => Math.max(...[header, ...rows].map((row) => `${row[column]}`.length)));
  const line = (cells) => `| ${cells.map((cell, column) => `${cell}`.padEnd(widths[column])).join(" | ")} |`;
  return [header, widths.map((width) => "-".repeat(width)), ...rows].map(line).join("\n");
}

export const duration = (ms) => ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(2)} s`;
export const times = (ratio) => `${ratio.toFixed(2)}x`;
export const grouped = (amount) => amount.toLocaleString("en-US");
