/** Text as one word of a POSIX shell command. */
export function shellWord(text: string): string {
  return /^[\w./=:@%+,-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** Ends each command that we print for a cluster. Run as printed, it then fails where it would hit the current one. */
export function contextFlag(cluster: string): string {
  return `--context=${shellWord(cluster)}`;
}
