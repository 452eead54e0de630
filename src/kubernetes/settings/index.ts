import { entryOf } from '../../support/maps';
import { API_SERVER } from './api-server';
import { CONTROLLER_MANAGER, SCHEDULER } from './controllers';
import { ETCD } from './etcd';
import { KUBELET } from './kubelet';
import type { Component, Rows, Setting } from './setting';
import { SERVING } from './shared';

export type * from './setting';

const ROWS: Readonly<Record<Component, readonly Rows[]>> = {
  etcd: [ETCD],
  'kube-apiserver': [SERVING, API_SERVER],
  'kube-controller-manager': [SERVING, CONTROLLER_MANAGER],
  'kube-scheduler': [SERVING, SCHEDULER],
  kubelet: [KUBELET],
};

const merged = new Map<Component, ReadonlyMap<string, Setting>>();

/** A program's rows, by flag. */
export function settingsOf(component: Component): ReadonlyMap<string, Setting> {
  return entryOf(merged, component, () => {
    const settings = new Map<string, Setting>();
    for (const [names, row] of ROWS[component].flatMap((rows) => Object.entries(rows))) {
      for (const name of names.split(' ')) settings.set(name, { ...settings.get(name), ...row });
    }
    return settings;
  });
}
