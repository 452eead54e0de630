// A checkout leaves git's submodules empty unless it is asked for them.
import { join } from 'node:path';
import { readBytes } from '../files/text-file';
import { entriesOf, isFolder, isInside, isRegular } from './manifest-files';
import { upFrom } from './spelling';

const PATH_SETTING = /^[ \t]*path[ \t]*=[ \t]*"?([^"\r\n]*[^"\s])/gm;

export function isInEmptySubmodule(path: string): boolean {
  return upFrom(path).some((top) => {
    const file = join(top, '.gitmodules');
    const settings = isRegular(file) ? [...readBytes(file).toString().matchAll(PATH_SETTING)] : [];
    return settings
      .map(([, name]) => join(top, name))
      .some((folder) => isInside(path, folder) && (!isFolder(folder) || entriesOf(folder).length === 0));
  });
}
