import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECT } from './examples';

/** A program from the manual. */
export interface Sample {
  /** The page and line of its last block. */
  readonly where: string;
  /** The example whose files it reads. */
  readonly example?: string;
  readonly source: string;
}

export const PAGES = ['README.md', ...readdirSync(join(PROJECT, 'docs')).map((name) => `docs/${name}`)].filter((name) =>
  name.endsWith('.md'),
);

/**
 * The programs in a page's blocks of one language. `<!-- in examples/NAME -->` above a block names the folder that it
 * runs in, and `<!-- continued -->` joins it to the block before.
 */
export function samplesOf(page: string, language: string): Sample[] {
  const text = readFileSync(join(PROJECT, page), 'utf8');
  const blocks = new RegExp(
    `(?:<!-- (continued|in examples/(\\S+)) -->\\n+)?^\`\`\`${language}\\n([\\s\\S]*?)^\`\`\``,
    'gm',
  );
  const samples: Sample[] = [];
  for (const { 1: note, 2: example, 3: source, index } of text.matchAll(blocks)) {
    const where = `${page}:${text.slice(0, index).split('\n').length}`;
    const before = note === 'continued' ? samples.pop() : undefined;
    samples.push({ where, example: before?.example ?? example, source: (before?.source ?? '') + source });
  }
  return samples;
}
