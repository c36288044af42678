// A device that nobody has named has the first digits of its key for a label. People are shown two words made from
// those digits instead, which are the same on every machine and give nothing away.

// dprint-ignore
const COLOURS = [
  "amber", "azure", "bronze", "coral", "cream", "golden", "green", "indigo", "ivory", "jade", "olive", "plum", "ruby",
  "silver", "teal", "violet",
];

// dprint-ignore
const ANIMALS = [
  "badger", "beaver", "bison", "camel", "crane", "deer", "dove", "eagle", "falcon", "finch", "fox", "gecko", "hare",
  "heron", "ibis", "koala", "lark", "lemur", "lynx", "moose", "newt", "otter", "owl", "panda", "puffin", "raven",
  "robin", "seal", "swan", "tiger", "wren", "zebra",
];

export function deviceName(label: string): string {
  if (!/^[0-9a-f]{8}$/.test(label)) return label;
  const number = Number.parseInt(label, 16);
  return `${COLOURS[number % COLOURS.length]}-${ANIMALS[Math.floor(number / COLOURS.length) % ANIMALS.length]}`;
}
