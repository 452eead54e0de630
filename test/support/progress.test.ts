import { progress, withProgress } from '../../src/support/progress';

function printed(isTTY: boolean, waited: number, work = () => progress('Checking', 3, 10)) {
  let text = '';
  const write = jest.spyOn(process.stderr, 'write').mockImplementation((more) => Boolean((text += more)));
  const [was, term] = [process.stderr.isTTY, process.env.TERM];
  Object.assign(process.stderr, { isTTY });
  process.env.TERM = 'xterm';
  try {
    withProgress(performance.now() - waited, work);
  } catch {
    text += 'thrown';
  }
  progress('Afterwards', 1);
  write.mockRestore();
  Object.assign(process.stderr, { isTTY: was });
  process.env.TERM = term ?? '';
  return text;
}

test('long work shows one line on a terminal, and erases it', () => {
  expect(printed(true, 2000)).toBe('\r\x1b[KChecking: 3 of 10\r\x1b[K');
});

test('the line is erased before an error shows', () => {
  const failing = () => {
    progress('Reading files', 7);
    throw new Error();
  };
  expect(printed(true, 2000, failing)).toBe('\r\x1b[KReading files: 7\r\x1b[Kthrown');
});

test('short work, and any work without a terminal, shows nothing', () => {
  expect(printed(true, -60_000)).toBe('');
  expect(printed(false, 60_000)).toBe('');
});
