// Upstream's files lack the CRDs of these kinds, so their fields are compared with the controllers' own Go types.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { GITOPS_APIS } from '../../../schemas/gitops';
import type { Schema } from '../../../schemas/schema';
import { expectOnlyListed, type Listed } from '../../support/schema-comparison';

const LISTED: Listed[] = [
  {
    where:
      /^v2 HelmRelease spec\.chart\.(kind|spec\.(certSecretRef|ignore|insecure|layerSelector|provider|proxySecretRef|ref|secretRef|serviceAccountName|suspend|timeout|url|verify\.(matchOIDCIdentity|trustedRootSecretRef)))\b.*, undefined\)/,
    reason: 'Flux 2.10 lets a chart be spelt as an OCIRepository. The types are those of 2.9.',
  },
  { where: /^v1 ImageUpdateAutomation spec\.policyChangeDelay /, reason: 'It came with Flux 2.10.' },
];

function typesIn({ type = 'any' as never, properties, items, additionalProperties }: Schema, path: string): string[][] {
  if (properties) return Object.entries(properties).flatMap(([key, node]) => typesIn(node, `${path}.${key}`));
  if (items) return typesIn(items, `${path}[]`);
  return additionalProperties ? typesIn(additionalProperties, `${path}.*`) : [[path, type]];
}

test("the kinds of Flux that have no L1 class have the fields and types of Flux's own code", () => {
  const output = execFileSync(
    'go',
    ['run', '-gcflags=all=-N -l -dwarf=false', '-gcflags=std=-dwarf=false', '-trimpath', '-buildvcs=false', '.'],
    {
      cwd: join(__dirname, 'flux-types'),
      env: { ...process.env, CGO_ENABLED: '0' },
      encoding: 'utf8',
    },
  );
  const theirs: Record<string, Record<string, string>> = JSON.parse(output);
  const kinds = GITOPS_APIS.filter(({ noL1 }) => noL1).flatMap(({ version, kinds }) =>
    kinds.map(({ kind, schema }) => ({ name: `${version} ${kind}`, spec: schema.properties!.spec })),
  );
  expect(kinds.map(({ name }) => name).filter((name) => !theirs[name])).toEqual([
    'v1 Alert',
    'v1 Provider',
    'v1alpha1 ApplicationSet',
  ]);
  const found = kinds
    .filter(({ name }) => theirs[name])
    .flatMap(({ name, spec }) => {
      const ours = Object.fromEntries(typesIn(spec, 'spec'));
      return Object.keys({ ...ours, ...theirs[name] })
        .filter((field) => ours[field] !== theirs[name][field])
        .map((field) => `${name} ${field} (${ours[field]}, ${theirs[name][field]})`);
    });
  expectOnlyListed(found, LISTED);
}, 600_000);
