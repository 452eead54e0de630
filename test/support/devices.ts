import { ApiObject, App, Chart } from 'cdk8s';
import type { Construct } from 'constructs';
import { DeviceClass } from '../../src';

export const DRIVER = 'gpu.example.com';
export const gpus = DeviceClass.fromName(DRIVER);
export const oneGpu = { requests: [{ name: 'gpu', deviceClass: gpus }] };

export function newChart(): Chart {
  return new Chart(new App(), 'devices');
}

export function podSpec(...containers: string[]) {
  return { containers: containers.map((name) => ({ name, image: 'registry.example.com/trainer:1' })) };
}

export function newPod(scope: Construct, name: string, spec: object = podSpec('main')): ApiObject {
  return new ApiObject(scope, name, { apiVersion: 'v1', kind: 'Pod', metadata: { name }, spec });
}

/** An object of resource.k8s.io, as JSON. */
export function draObject(kind: string, name: string, spec: object, version = 'v1') {
  return { apiVersion: `resource.k8s.io/${version}`, kind, metadata: { name }, spec };
}

/** A v1 slice with the devices of one node. */
export function sliceOf(node: string, devices: object[], driver = DRIVER) {
  const pool = { name: node, generation: 1, resourceSliceCount: 1 };
  return draObject('ResourceSlice', `${node}-${driver}`, { driver, nodeName: node, pool, devices });
}
