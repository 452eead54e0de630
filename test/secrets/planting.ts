import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { gzipSync } from 'node:zlib';

/** It is in every planted credential, and survives a change of case or punctuation. */
export const MARK = 'zq7mark4x9';

const pem = (label: string) =>
  `-----BEGIN ${label}-----\n${MARK}${'Ab1+'.repeat(12)}\n${MARK}=\n-----END ${label}-----\n`;

export const PLANTS: Record<string, string> = {
  key: pem('OPENSSH PRIVATE KEY'),
  login: `https://deploy:${MARK}@git.example.com/fleet.git`,
  tokenAsUser: `https://${MARK}0123456789abcdef@git.example.com/fleet.git`,
  token: `ghp_${MARK}${'a1'.repeat(13)}`,
  setting: `DB_PASSWORD=${MARK}`,
  command: `curl -u deploy:${MARK} example.com`,
  base64: btoa(pem('RSA PRIVATE KEY')),
  gzip: gzipSync(`password: ${MARK}\n`).toString('base64'),
};

/** Every form with PLANT_ALL=1, and else two for each place, in turn from a seed. */
export function plantsFor(place: number): [string, string][] {
  const all = Object.entries(PLANTS);
  const seed = Number(process.env.PLANT_SEED ?? 3);
  return process.env.PLANT_ALL ? all : [0, 3].map((offset) => all[(seed + place + offset) % all.length]);
}

/** The line of a text that shows a planted credential, also in base64. */
export function leakIn(text: string): string | undefined {
  const encoded = [PLANTS.base64.slice(40, 64), PLANTS.gzip.slice(14, 34)].map((each) => each.toLowerCase());
  const shows = (each: string) => [MARK, ...encoded].some((sign) => each.toLowerCase().includes(sign));
  const decoded = (line: string) =>
    (line.match(/[\w+/]{16,}/g) ?? []).map((run) => Buffer.from(run, 'base64').toString());
  return text.split('\n').find((line) => shows(line) || decoded(line).some(shows));
}

/** The names and texts of the files in a folder. */
export function textsIn(folder: string): string {
  const entries = existsSync(folder) ? readdirSync(folder, { recursive: true, withFileTypes: true }) : [];
  return entries
    .filter((each) => each.isFile())
    .map(({ parentPath, name }) => `${join(parentPath, name)}\n${readFileSync(join(parentPath, name), 'utf8')}`)
    .join('\n');
}

/** What some work prints, and what Node would print of its error. */
export function outputOf(work: () => unknown): { text: string; failed: boolean } {
  let text = '';
  const spy = jest.spyOn(process.stderr, 'write').mockImplementation((chunk) => Boolean((text += chunk)));
  try {
    const result = work();
    return { text: text + (result ?? ''), failed: false };
  } catch (error) {
    return { text: text + inspect(error), failed: true };
  } finally {
    spy.mockRestore();
  }
}
