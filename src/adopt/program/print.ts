import {
  Call,
  type Code,
  entriesOf,
  Import,
  LocalPath,
  Member,
  Packed,
  SharedText,
  Shorthand,
  Spread,
  Template,
  Variable,
  Verbatim,
} from './code';

const WIDTH = 120;
const INDENT = '  ';
const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;
/** What would end a line, or not show as itself in an editor. */
const INVISIBLE = /[\p{C}\p{Zl}\p{Zp}]/gu;
const ESCAPES: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** A string literal. It is never a template, so backticks and `${` mean nothing in it. */
export function quoted(text: string): string {
  const quote = text.split("'").length > text.split('"').length ? '"' : "'";
  return quote + escaped(text, quote) + quote;
}

function escaped(text: string, quote: string): string {
  return text
    .replaceAll('\\', '\\\\')
    .replaceAll(quote, `\\${quote}`)
    .replace(INVISIBLE, (character) => ESCAPES[character] ?? `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

function templateOf({ parts }: Template): string {
  const printed = parts.map((part) =>
    typeof part === 'string' ? escaped(part, '`').replaceAll('$', '\\$') : `\${${part.text}}`,
  );
  return `\`${printed.join('')}\``;
}

/** The items of a list, as many to a line as fit. */
export function packed(items: readonly string[], indent: string): string[] {
  const lines: string[] = [];
  for (const item of items) {
    const longer = `${lines.at(-1)} ${item},`;
    if (lines.length > 0 && longer.length <= WIDTH) lines[lines.length - 1] = longer;
    else lines.push(`${indent}${item},`);
  }
  return lines;
}

/** A name or an address. Commands and paths read better on lines of their own. */
function isWord(code: Code): boolean {
  return code instanceof Variable || (typeof code === 'string' && /^[\w.:-]{1,40}$/.test(code));
}

/** Lays expressions out much as Prettier does, at 120 columns. */
export class Printer {
  constructor(
    private readonly nameOf: (variable: Variable) => string = ({ hint }) => hint,
    private readonly constants: ReadonlyMap<string, Variable> = new Map(),
  ) {}

  /** An expression between `before` and `after`, on one line if that fits. */
  public lines(code: Code, before = '', after = '', indent = ''): string[] {
    const flat = indent + before + this.flat(code) + after;
    if (flat.length <= WIDTH) return [flat];
    const block = (open: string, items: readonly (readonly [string, Code])[], close: string): string[] => [
      indent + before + open,
      ...items.flatMap(([label, item]) => this.lines(item, label, ',', indent + INDENT)),
      indent + close + after,
    ];
    const unlabelled = (items: readonly Code[]): [string, Code][] => items.map((item) => ['', item]);

    if (code instanceof Shorthand) return this.lines(code.short, before, after, indent);
    if (code instanceof Packed) {
      const entries = (entriesOf(code.props) ?? []).map(([key, value]) => [this.label(key, value), value] as const);
      const props = entries.map(([label, value]) => this.lines(value, label, ',', indent + INDENT));
      const short = props.filter(({ length }) => length === 1).map(([line]) => line.trim().slice(0, -1));
      const long = props.filter(({ length }) => length > 1).flat();
      return [`${indent}${before}{`, ...packed(short, indent + INDENT), ...long, `${indent}}${after}`];
    }
    if (code instanceof Call && code.args.length > 0) {
      const head = this.head(code);
      const leading = code.args.slice(0, -1).map((arg) => `${this.flat(arg)}, `);
      const hugged = before + head + leading.join('');
      const last = code.args.at(-1);
      return (Array.isArray(last) || last instanceof Packed || entriesOf(last)?.length) &&
        (indent + hugged).length < WIDTH
        ? this.lines(last, hugged, `)${after}`, indent)
        : block(head, unlabelled(code.args), ')');
    }
    if (Array.isArray(code) && code.length > 0 && code.every(isWord)) {
      return [
        indent + before + '[',
        ...packed(
          code.map((item) => this.flat(item)),
          indent + INDENT,
        ),
        `${indent}]${after}`,
      ];
    }
    if (Array.isArray(code) && code.length > 0) return block('[', unlabelled(code), ']');
    const entries = entriesOf(code)?.map(([key, value]) => [this.label(key, value), value] as const);
    return entries?.length ? block('{', entries, '}') : [flat];
  }

  public flat(code: Code): string {
    if (typeof code === 'string') return quoted(code);
    if (typeof code !== 'object' || code === null) return String(code);
    if (code instanceof Variable) return this.nameOf(code);
    if (code instanceof Import) return code.name;
    if (code instanceof Verbatim) return code.text;
    if (code instanceof Template) return templateOf(code);
    if (code instanceof Spread) return this.flat(code.code);
    if (code instanceof Packed) return this.flat(code.props);
    if (code instanceof LocalPath) return quoted(code.path);
    if (code instanceof SharedText) return this.flat(this.constants.get(code.text) ?? code.text);
    if (code instanceof Shorthand) return this.flat(code.short);
    if (code instanceof Call) return `${this.head(code)}${this.list(code.args)})`;
    if (code instanceof Member) {
      const access = typeof code.key === 'number' ? `[${code.key}]` : `.${code.key}`;
      return this.flat(code.owner) + access + (code.asserted ? '!' : '');
    }
    if (Array.isArray(code)) return `[${this.list(code)}]`;
    const entries = entriesOf(code)?.map(([key, value]) => this.label(key, value) + this.flat(value));
    return entries?.length ? `{ ${entries.join(', ')} }` : '{}';
  }

  /** A variable that is named like its key stands for both. */
  private label(key: string, value: Code): string {
    if (value instanceof Spread) return '...';
    return (value instanceof Variable || value instanceof Verbatim) && this.flat(value) === key
      ? ''
      : `${keyText(key)}: `;
  }

  private list(items: readonly Code[]): string {
    return items.map((item) => this.flat(item)).join(', ');
  }

  private head({ constructs, callee }: Call): string {
    return `${constructs ? 'new ' : ''}${this.flat(callee)}(`;
  }
}

function keyText(key: string): string {
  // Only a computed key of this name is an ordinary one.
  if (key === '__proto__') return `[${quoted(key)}]`;
  return IDENTIFIER.test(key) ? key : quoted(key);
}
