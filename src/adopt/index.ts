import { adopt, type AdoptOptions } from './adopt';
import { summaryOf } from './summary';
import { writeProgram } from './write';

/** Writes the program for the objects in some files into a folder, and gives a summary for the user. */
export function adoptInto(
  folder: string,
  paths: readonly string[],
  options: AdoptOptions & { readonly overwrite: boolean },
): string {
  const adopted = adopt(paths, options);
  writeProgram(folder, adopted.adoption.program, options.overwrite);
  return summaryOf(adopted, folder);
}
