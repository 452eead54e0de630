import type { DeliveryChoice } from '../adopt/constructs/delivery';
import { releaseOf } from '../inputs/olm/releases';
import { nkpReleaseOf } from '../kubernetes/nkp-releases';
import { credentialsIn } from '../support/credentials';
import { type Call, type Command, UsageError } from './command';

export const adopt: Command = {
  summary: 'Write a program that synthesizes the objects in bundles, dumps or trees, and changes none of them.',
  operands: 'PATH...',
  details: [
    'Each object gets the first form that gives it back: a construct, a construct with patches, an L1 class, or a plain or included object. Files outside a tree are all taken to be on one cluster, but a file or folder whose only Cluster is `--self-managed` goes to that one. An object needs a name, and two different objects with one name are refused.',
    "The program reads host files from `files/`, addons from `addons/` and an encrypted SSH key from `encrypted/`, all byte for byte. `manifests/` has the included objects. Outside host files and addons, comments and the order of keys are lost, as are the last digits of an integer above 2^53. A server's defaults may be added or dropped, which is no change in a plan.",
    'Files and leading commands that all pools share go on the stack, so a new pool gets them too. Each error that the objects already have is suppressed on that object alone.',
    'The summary names what is left out: Secrets, objects that hold their values, other files that SOPS encrypted, what a controller, Helm or Kommander keeps up to date, and in a dump the unused templates and the ConfigMaps of others. The parts of a running cluster are always adopted. Status, owners, finalizers, and the labels and annotations of controllers are dropped.',
    "A tree of this library keeps its targets, suppressions, `allowPrune` and, if you pass the folder of its Flux or Argo CD objects, its delivery. Loops are unrolled, hosts are listed, and an installer's rules stand in place of its bundle. Your own rules, dependencies added by hand, and `enforce` on a scope below the app are lost.",
  ],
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
    olm: {
      value: 'RELEASE',
      help: 'the OLM release that runs the extensions: upstream-1.10.0, openshift-4.18; without it or a record, they become L1s',
    },
    nkp: { value: 'RELEASE', help: 'the release of NKP that manages the clusters, such as 2.17' },
    addons: {
      value: 'ACTION',
      help: "adopt, or leave NKP's own addons to `nkp upgrade addons`, so that GitOps never reverts them but the checks warn of `no-cni`; adopt by default",
      choices: ['adopt', 'leave'],
    },
    management: {
      value: 'CLUSTER',
      help: 'the cluster that the objects are on, `management` by default; if it is one of them, it is self-managed',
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
  exitCodes: {
    0: 'the program was written',
    2: 'a bad call, unreadable input, or a refusal under `--existing` or `--secrets`; nothing was written',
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
