/** A comment, a word with its quotes, or an operator that ends a command. */
const TOKEN = /#.*|(?:=\([^)]*\)|[<>][&|]|'[^']*'|"(?:\\[^]|[^"\\])*"|\\[^]|[^\s;&|()'"\\])+|[\n;&|()]/g;
const HERE_DOCUMENT = /<<-?[ \t]*['"\\]?(\w+)['"]?(.*)\n(?:.*\n)*?[ \t]*\1$/gm;
/** The longest command or file that Cluster API takes. The patterns above are not linear on broken quoting. */
const LONGEST = 10_240;
const QUOTED = /'([^']*)'|"((?:\\[^]|[^"\\])*)"/g;

/** Words that stand before the program of a command. */
const LEADS =
  /^(\w+=.*|[!{]|command|do|elif|else|env|exec|if|nohup|sudo|then|time|timeout|until|while|-\w|\d+[smh]?)$/s;

/** Returns the simple commands of a shell script, each as its program and arguments. Nothing is expanded. */
export function shellCommands(script: string): string[][] {
  if (script.length > LONGEST) return [];
  const commands: string[][] = [[]];
  for (const token of script.replace(HERE_DOCUMENT, '$2').replaceAll('\\\n', ' ').match(TOKEN) ?? []) {
    const words = commands[commands.length - 1];
    // What follows `$(...)` belongs to the command around it, so it names no program.
    if (/^[\n;&|()#]/.test(token)) commands.push(token === ')' ? [token] : []);
    // `command -v` only looks a program up.
    else if (words.length > 0 || token === '-v' || !LEADS.test(token)) words.push(token.replace(QUOTED, '$1$2'));
  }
  return commands.filter(({ length }) => length > 0);
}
