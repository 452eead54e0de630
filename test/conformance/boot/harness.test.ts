import { NodeFile } from '../../../src';
import { withNode } from '../../support/boot';
import { hosts, newStack, objectsOf } from '../../support/stack';

const cluster = (options = {}) => objectsOf(newStack({ controlPlane: { hosts: hosts(11), ...options } }));

test('a node reports the program that refuses its settings', () =>
  withNode('1.34', async (node) => {
    expect(await node.boot(cluster())).toBeUndefined();
    const files = [NodeFile.fromText('/etc/unmounted/tokens.csv', 'token,user,1\n')];
    const apiServerArgs = { 'token-auth-file': '/etc/unmounted/tokens.csv' };
    const kubeletArgs = { 'image-gc-high-threshold': '70' };
    expect(await node.render(cluster({ files, apiServerArgs, kubeletArgs }))).toBeUndefined();
    expect((await node.start('kube-apiserver'))?.log).toMatch(/tokens.csv: no such file/);
    expect((await node.loadKubelet())?.log).toMatch(/imageGCLowThresholdPercent/);
    expect((await node.render(cluster({ certificateNames: ['a_b'] })))?.log).toMatch(/certSANs/);
  }));
