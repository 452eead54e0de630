import { safeLine } from '../support/printable';
import { UserError } from '../support/user-error';

/** Input that cannot be read. The command line prints the message alone and exits with 2. */
export class InputError extends UserError {
  /**
   * @param origin the file, with its line where one is known: `hosts.ini:14`
   * @param problem what is wrong and how to mend it
   * @param details further lines. A line break within one of them is shown as an escape
   */
  constructor(origin: string, problem: string, details: readonly string[] = []) {
    super([`${origin}: ${problem}`, ...details].map(safeLine).join('\n'));
  }
}
