import { App } from 'cdk8s';
import { scratchFile } from '../support/scratch';
import { hosts, newStack } from '../support/stack';

// V8 tracks some 1,500 first keys for all plain objects together, and `constructs` keeps children in a plain object.
// With an id for each cluster, every object made after that many clusters is several times slower to build and read.
test("no id below a stack holds the cluster's name", () => {
  const stack = newStack({ clusterName: 'north', namespace: 'north' }, new App());
  stack.addWorkerPool('general', { hosts: hosts(21), healthCheck: {} });
  const objects = ['ConfigMap', 'Secret'].map((kind) => `{apiVersion: v1, kind: ${kind}, metadata: {name: a}}`);
  const { payloads } = stack.addAddon('cni', { manifests: [scratchFile('cni.yaml', objects.join('\n---\n'))] });
  expect(payloads.map(({ name }) => name)).toEqual(['north-cni', 'north-cni-secrets']);
  expect(stack.node.findAll().filter(({ node }) => node.id.includes('north'))).toEqual([]);
});
