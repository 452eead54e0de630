import { Checks, ExistingCluster, type IDelivery, SshKey } from '../../../../src';
import { addCluster, addObject, argoCd, flux, newFleet, sopsSecret } from '../../../support/fleet';
import { scratchFile } from '../../../support/scratch';

const isRefused = (scope: any) =>
  Checks.of(scope)
    .run()
    .some(({ rule, severity }) => rule === 'sops-under-argo-cd' && severity === 'error');

function withKey(ofManagement: IDelivery, ofWorkload: IDelivery) {
  const privateKey = SshKey.fromEncryptedFile(scratchFile('key.yaml', sopsSecret('prod')));
  return addCluster(newFleet(ofManagement), 'prod', { ssh: { user: 'konvoy', privateKey }, delivery: ofWorkload });
}

test('an encrypted key is refused where Argo CD would apply it', () => {
  expect([withKey(argoCd(), flux()), withKey(flux(), argoCd())].map(isRefused)).toEqual([true, false]);
});

test('a custom resource that its operator decrypts passes', () => {
  const lab = new ExistingCluster(newFleet(argoCd()), 'lab');
  addObject(lab, 'isindir.github.com/v1alpha3 SopsSecret', 'a', 'default', { sops: { version: '3.11.0' } });
  expect(isRefused(lab)).toBe(false);
});
