import { redacted } from './credentials';

/** Control characters, line breaks, and marks that reorder the text around them. */
const CONTROL = /[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu;

/** The first character of a command to a CI runner: `::error::` at the start of a line, `##vso[` anywhere. */
const LEADING_COMMAND = /^(\s*):(?=:[\w-]+(?: .*)?::)/;
const INNER_COMMAND = /#(?=#\w*\[)/g;

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Keeps users' text on its line, where it commands neither a terminal nor a CI runner. JSON reads the escapes back. */
export function printable(text: string): string {
  return text
    .replace(CONTROL, escaped)
    .replace(INNER_COMMAND, escaped)
    .replace(LEADING_COMMAND, (_, indent) => indent + escaped(':'));
}

/** The same for each line of a text. */
export function printableLines(text: string): string {
  return text.split('\n').map(printable).join('\n');
}

/** A line without credentials. They are hidden first, since an escape would keep one from being recognised. */
export function safeLine(text: string): string {
  return printable(redacted(text));
}
