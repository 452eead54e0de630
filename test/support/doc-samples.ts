import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PROJECT = join(__dirname, '..', '..');

export const PAGES = [
  'README.md',
  ...readdirSync(join(PROJECT, 'docs'), { recursive: true }).map((name) => `docs/${name}`),
].filter((name) => name.endsWith('.md'));

/** A fenced block of the manual. */
export interface Block {
  /** Its page and line. */
  readonly where: string;
  readonly language: string;
  readonly source: string;
  /** What the comments above it say, as in `<!-- fails, python -->`. manual-steps.ts lists them. */
  readonly notes: readonly string[];
}

export function blocksOf(page: string): Block[] {
  const text = readFileSync(join(PROJECT, page), 'utf8');
  const blocks = text.matchAll(/((?:^ *<!-- .* -->\n+)*)^( *)```(\w*)\n([\s\S]*?)^\2```$/gm);
  return [...blocks].map(({ 1: comments, 2: indent, 3: language, 4: source, index }) => ({
    where: `${page}:${text.slice(0, index + comments.length).split('\n').length}`,
    language,
    source: source.replaceAll(new RegExp(`^${indent}`, 'gm'), ''),
    notes: [...comments.matchAll(/<!-- (.*) -->/g)].flatMap(([, note]) =>
      note.startsWith('setup ') ? note : note.split(', '),
    ),
  }));
}

export function samplesOf(page: string, language: string): Block[] {
  return blocksOf(page).filter((block) => block.language === language);
}

/** The rest of the note that starts with a word. */
export function noted({ notes }: Block, word: string): string | undefined {
  return notes.find((note) => note.startsWith(`${word} `))?.slice(word.length + 1);
}
