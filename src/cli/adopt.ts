import { releaseOf } from '../inputs/olm/releases';
import { type Command, UsageError } from './command';

export const adopt: Command = {
  summary: 'Write a program that synthesizes the objects in bundles, dumps or trees, and changes none of them.',
  operands: 'PATH...',
  options: {
    out: { value: 'DIR', help: 'the folder for main.ts and the files that it reads; required' },
    existing: {
      value: 'ACTION',
      help: 'refuse or overwrite, where DIR has one of those files with other content; refuse by default',
      choices: ['refuse', 'overwrite'],
    },
    secrets: {
      value: 'ACTION',
      help: 'refuse or copy, where an object has a password, token or key in a field of its own; refuse by default',
      choices: ['refuse', 'copy'],
    },
    olm: { value: 'RELEASE', help: 'the OLM release that runs the extensions: upstream-1.10.0, openshift-4.18' },
  },
  run: ({ paths, options }) => {
    const [[folder], [olm]] = [options.out, options.olm];
    if (folder === undefined) throw new UsageError('say where the program goes, with --out DIR.');
    if (olm !== undefined && !releaseOf(olm)) {
      throw new UsageError(`--olm takes a release such as upstream-1.10.0 or openshift-4.18, not "${olm}".`);
    }
    // It loads every construct, which the other commands do without.
    const { adoptInto } = require('../adopt') as typeof import('../adopt');
    const [overwrite, copySecrets] = [options.existing[0] === 'overwrite', options.secrets[0] === 'copy'];
    return { stdout: adoptInto(folder, paths, { olm, overwrite, copySecrets }) };
  },
};
