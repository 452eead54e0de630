import { entryOf } from '../../support/maps';
import { API_SERVER } from './api-server';
import { CONTROLLER_MANAGER, SCHEDULER } from './controllers';
import { EFFECTS } from './effects';
import { ETCD } from './etcd';
import { KUBELET } from './kubelet';
import type { Component, Rows, Setting } from './setting';

export * from './releases';
export type * from './setting';

const LIMITS: Readonly<Record<Component, Rows>> = {
  etcd: ETCD,
  'kube-apiserver': API_SERVER,
  'kube-controller-manager': CONTROLLER_MANAGER,
  'kube-scheduler': SCHEDULER,
  kubelet: KUBELET,
};

const merged = new Map<Component, ReadonlyMap<string, Setting>>();

/** A program's rows, by flag. */
export function settingsOf(component: Component): ReadonlyMap<string, Setting> {
  return entryOf(merged, component, () => {
    const settings = new Map<string, Setting>();
    for (const [names, row] of [...LIMITS[component], ...EFFECTS[component]]) {
      const { file, default: usual, field, droppedIn, effect, ...limit } = row;
      for (const name of names.trim().split(/\s+/)) {
        const known = settings.get(name);
        settings.set(name, {
          file: file ?? known?.file,
          default: usual ?? known?.default,
          field: field ?? known?.field,
          droppedIn: droppedIn ?? known?.droppedIn,
          effect: effect ?? known?.effect,
          limits: (known?.limits ?? []).concat(Object.keys(limit).length > 0 ? limit : []),
        });
      }
    }
    return settings;
  });
}
