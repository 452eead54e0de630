// Cluster API indents a host file's text and pastes it below `content: |` in cloud-init's YAML, with no escapes.

/** What YAML forbids, or takes for a line break that Cluster API does not indent. */
const UNREADABLE = /[^\P{Cc}\t\n\r]|\r(?!\n|$)|[\u2028\u2029\ufffe\uffff]/u;

/** YAML takes the spaces before the first text for the indentation of the whole block. */
const INDENTED = /^[\r\n]* /;

/** Why a text would not reach the host as it is, line ends and the final newline aside. */
export function damageTo(text: string): 'character' | 'indentation' | undefined {
  return UNREADABLE.test(text) ? 'character' : INDENTED.test(text) ? 'indentation' : undefined;
}
