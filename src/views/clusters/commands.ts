import { posix } from 'node:path';
import { textsAt } from '../../support/fields';
import { derived } from '../../support/on-first-use';
import { shellCommands } from '../../support/shell-commands';
import type { Bootstrap } from './bootstrap';
import { hostFilesOf } from './host-files';

/** A command that runs before kubeadm. */
export interface Command {
  readonly field: string;
  /** The command and the spec's files that it names, directly or through each other. */
  readonly text: string;
  /** Whether it runs a script that cannot be read here. */
  readonly isOpaque: boolean;
}

/** Comments, and commands that name a path without changing what a file holds. */
const HARMLESS = /^\s*#.*|\b(chmod|chown|restorecon)\b[^\n;&|]*/gm;
const SHELL = /^(\.|source|(.*\/)?(ba|da)?sh)$/;
const SYSTEM_PROGRAM = /^(\/usr)?\/s?bin\//;

export const commandsOf = derived((bootstrap: Bootstrap): readonly Command[] => {
  const files = hostFilesOf(bootstrap);
  return ['bootCommands', 'preKubeadmCommands'].flatMap((list) =>
    textsAt(bootstrap.spec, `${list}[]`).map((command, index) => {
      const texts = new Set([command.replace(HARMLESS, '')]);
      for (const text of texts) {
        for (const file of files.values())
          if (file.text && text.includes(file.path)) texts.add(file.text.replace(HARMLESS, ''));
      }
      const isOpaque = shellCommands(command).some(([program, first = '']) => {
        const script = SHELL.test(program) ? first : program;
        return script.includes('/') && !SYSTEM_PROGRAM.test(script) && files.get(script)?.text === undefined;
      });
      return { field: `${list}[${index}]`, text: [...texts].join('\n'), isOpaque };
    }),
  );
});

/** Whether a text has a word or a path, with what the patterns allow before it and after it. */
function mentions(text: string, name: string, before: RegExp, after: RegExp): boolean {
  const parts = text.split(name);
  return parts.slice(1).some((rest, index) => before.test(parts[index].slice(-1)) && after.test(rest));
}

const namesFolder = (text: string, folder: string): boolean => mentions(text, folder, /^/, /^\/?($|[\s"'$*;])/);
const namesFile = (text: string, path: string): boolean =>
  mentions(text, posix.basename(path), /^[^\w.-]?$/, /^(?![\w-])/);

/** Whether a command names a file, and so may change it before a program reads it. */
export function mayEdit(bootstrap: Bootstrap, path: string): boolean {
  const glob = `${posix.dirname(path)}/*`;
  return commandsOf(bootstrap).some(({ text }) => namesFile(text, path) || text.includes(glob));
}

/** Whether a command may create a file or a folder: it names that or its folder, or it cannot be read. */
export function mayCreate(bootstrap: Bootstrap, path: string): boolean {
  const folder = posix.dirname(path);
  const writesThere = (text: string): boolean => namesFolder(text.replace(/\bmkdir\b[^\n;&|]*/g, ''), folder);
  return mayEdit(bootstrap, path) || commandsOf(bootstrap).some(({ text, isOpaque }) => isOpaque || writesThere(text));
}
