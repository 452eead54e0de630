import type { DeliveryChoice } from '../adopt/constructs/delivery';
import { releaseOf } from '../inputs/olm/releases';
import { nkpReleaseOf } from '../kubernetes/nkp-releases';
import { credentialsIn } from '../support/credentials';
import { type Call, type Command, UsageError } from './command';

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
    nkp: { value: 'RELEASE', help: 'the release of NKP that manages the clusters, such as 2.17' },
    addons: {
      value: 'ACTION',
      help: "adopt, or leave NKP's own addons to nkp upgrade addons; adopt by default",
      choices: ['adopt', 'leave'],
    },
    management: {
      value: 'CLUSTER',
      help: 'the cluster that the objects are on; if it is one of them, it is self-managed',
    },
    'self-managed': { value: 'CLUSTER', help: 'a cluster that holds its own objects', multiple: true },
    delivery: {
      value: 'TOOL',
      help: "kubectl, flux or argocd; by default a tree's own, or else kubectl",
      choices: ['kubectl', 'flux', 'argocd'],
    },
    repository: { value: 'URL', help: 'the repository that Flux or Argo CD reads' },
    'repository-path': { value: 'DIR', help: "the program's output folder within that repository; dist by default" },
  },
  run: ({ paths, options }) => {
    const [[folder], [olm]] = [options.out, options.olm];
    if (folder === undefined) throw new UsageError('say where the program goes, with --out DIR.');
    if (olm !== undefined && !releaseOf(olm)) {
      throw new UsageError(`--olm takes a release such as upstream-1.10.0 or openshift-4.18, not "${olm}".`);
    }
    const nkp = nkpReleaseOf(options.nkp[0]);
    if (options.nkp.length > 0 && !nkp) throw new UsageError('--nkp takes a release from 2.12 on, such as 2.17.');
    const [[management], selfManaged] = [options.management, options['self-managed']];
    if (management !== undefined && !/^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/.test(management)) {
      throw new UsageError("--management takes a cluster's name, in lower-case letters, digits and hyphens.");
    }
    const fleet = {
      nkp,
      management,
      selfManaged,
      leaveAddons: options.addons[0] === 'leave',
      delivery: deliveryOf(options),
    };
    if (fleet.leaveAddons && !nkp)
      throw new UsageError('--addons leave needs --nkp, so that plan knows whose they are.');
    // It loads every construct, which the other commands do without.
    const { adoptInto } = require('../adopt') as typeof import('../adopt');
    const [overwrite, copySecrets] = [options.existing[0] === 'overwrite', options.secrets[0] === 'copy'];
    return { stdout: adoptInto(folder, paths, { ...fleet, olm, overwrite, copySecrets }) };
  },
};

function deliveryOf(options: Call['options']): DeliveryChoice | undefined {
  const [[tool], [repositoryUrl], [path]] = [options.delivery, options.repository, options['repository-path']];
  if (tool !== 'flux' && tool !== 'argocd') {
    if (repositoryUrl ?? path) throw new UsageError('a repository needs --delivery flux or --delivery argocd.');
    return undefined;
  }
  if (repositoryUrl === undefined) throw new UsageError(`--delivery ${tool} needs --repository URL.`);
  if (credentialsIn(repositoryUrl).length > 0)
    throw new UsageError('--repository takes a URL without a password or token.');
  return { tool, repositoryUrl, path };
}
