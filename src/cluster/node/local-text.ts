import { readText } from '../../files/text-file';
import { FileCache } from '../../inputs/olm/file-cache';

const cache = new FileCache<string>();

/** Returns a file's text with LF line ends. It is read once, however many stacks name it. */
export function localText(path: string): string {
  return cache.read(path, [path], () => readText(path).replaceAll('\r\n', '\n'));
}
