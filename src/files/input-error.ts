import { safeLine } from '../support/printable';
import { UserError } from '../support/user-error';

/** Input that cannot be read. The command line prints the message alone and exits with 2. */
export class InputError extends UserError {
  /**
   * @param origin the file, with its line where one is known: `hosts.ini:14`
   * @param problem what is wrong and how to mend it
   */
  constructor(origin: string, problem: string) {
    super(safeLine(`${origin}: ${problem}`));
  }
}
