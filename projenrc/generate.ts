import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { APIS } from '../schemas';
import { generateCrd } from './crds';
import { generateModules } from './l1/module';

function replaceFolder(folder: string, files: readonly (readonly [name: string, content: string])[]): void {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  for (const [name, content] of files) writeFileSync(`${folder}/${name}`, content);
}

replaceFolder('imports', generateModules(APIS));

replaceFolder(
  'crds',
  APIS.filter((api) => api.shipsCrds).flatMap((api) =>
    api.kinds.map((kind) => [`${kind.plural}.yaml`, generateCrd(api, kind)] as const),
  ),
);
