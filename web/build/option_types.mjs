// Writes the types of the API's options, from the command's tables.

const TYPED_COMMANDS = ['statue', 'export', 'clean', 'shatter', 'rock', 'info'];
/** The API sets these itself, or has no use for them. */
const LEFT_OUT = ['output', 'force', 'json', 'quiet', 'help'];

function typeOf({ kind, choices = [], count, fewest }) {
  const choice = choices.map((name) => `'${name}'`).join(' | ');
  const places = Array.from({ length: count }, (_, i) => (i < (fewest ?? count) ? '' : '?'));
  return {
    flag: 'boolean',
    integer: 'number',
    seed: 'number',
    number: 'number',
    numbers: `readonly [${places.map((mark) => `number${mark}`).join(', ')}]${
      (fewest ?? count) === 1 ? ' | number' : ''
    }`,
    color: '`#${string}`',
    size: 'readonly [number, number]',
    choice,
    set: `${choice} | readonly (${choice})[]`,
    text: 'string',
    path: 'Input',
    list: 'string | readonly string[] | readonly number[]',
  }[kind];
}

function member(option) {
  const range = option.min === undefined ? '' : ` From ${option.min} to ${option.max}.`;
  const fallback = option.default === undefined ? '' : ` @default ${option.default}`;
  const comment = `${option.help}${range}${fallback}`.replaceAll('*/', '* /');
  return `  /** ${comment} */\n  '${option.name}'?: ${typeOf(option)} | null;\n`;
}

export function optionTypes(commands) {
  const types = TYPED_COMMANDS.map((name) => {
    const options = commands[name]?.options.filter((one) => !LEFT_OUT.includes(one.name)) ?? [];
    const title = name[0].toUpperCase() + name.slice(1);
    return `export type ${title}Options = {\n${options.map(member).join('')}};\n`;
  });
  return ["import type { Input } from './types.js';\n", ...types].join('\n');
}
