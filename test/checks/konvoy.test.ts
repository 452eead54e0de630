import { runCli } from '../../src/cli/main';
import { describeUpstream, upstream } from '../support/upstream';

/** The bundles' payloads and audit policy are placeholders, which is a fault of the copies. Their Secrets do have values. */
function findings(file: string): string[] {
  const report = JSON.parse(runCli(['check', upstream('konvoy', file), '--format', 'json']).stdout);
  return report.findings
    .filter(({ rule, severity }: any) => severity === 'error' || !/addon|cni/.test(rule))
    .filter(({ rule, object }: any) => rule !== 'plain-text-secret' || object.kind !== 'Secret')
    .map(({ severity, rule, object }: any) => `${severity} ${rule} ${object.name}`);
}

describeUpstream("the vendor's files", () => {
  test.each([
    ['dkp-2.2-docs-inventory.yaml', []],
    ['nkp-2.17-inventory-input.yaml', []],
    [
      'nkp-2.17-bundle.yaml',
      ['error invalid-file example-control-plane', 'warning no-spare-host example-control-plane'],
    ],
    [
      'nkp-2.17-bundle-virtual-ip.yaml',
      [
        'error invalid-file example-control-plane',
        'error virtual-ip-is-host example',
        'error invalid-host-address example-md-0',
        'warning no-spare-host example-control-plane',
      ],
    ],
    [
      'dkp-blog-node-pool.yaml',
      [
        'error invalid-endpoint example',
        'warning no-spare-host example-preprovisioned-np',
        'warning unchecked-version example-preprovisioned-np',
        'warning missing-move-label example-preprovisioned-np-inventory',
      ],
    ],
  ])('%s gives its known mistakes and no other error', (file, expected) => expect(findings(file)).toEqual(expected));
});
