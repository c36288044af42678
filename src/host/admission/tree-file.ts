export interface TreeFile {
  mode: string;
  oid: string;
  /** Latin-1, a character for each byte, since a name in a tree need not be UTF-8. */
  path: string;
}
