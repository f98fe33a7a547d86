// Usage: minify_glsl.mjs SHADER HEADER. Writes a shader whose includes have been taken in as a C
// string, without its macros and what it does not use. Visitors download it, so a function that
// several shaders share must come out the same in each, to compress well.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';

/** Variables and functions, not members. */
const NAME = /(?<![.\w])[A-Za-z_]\w*/g;
const FUNCTION = /^\w+ (\w+)\(.*}$/;
const CONSTANT = /^const \w+ (\w+)=(?!.*,\w+=)/;
const DECLARATION = /(?<![.\w])(?:float|u?int|bool|[biu]?vec\d|mat\d\w*|[A-Z][a-z]+) (\w+)/g;

function preprocess(source, stage) {
  const input = `#version 300 es\n${source}`;
  return execFileSync('glslangValidator', ['-E', '--stdin', '-S', stage], { input })
    .toString()
    .replace(/^\s*#.*/gm, '')
    .replace(/\s+/g, ' ')
    .replace(/ ?([^\w ]) ?/g, (text, sign, at, all) => {
      // "a - -b" must not become "a--b".
      const touchesTwin = '+-'.includes(sign) && text.endsWith(' ') && all[at + text.length] === sign;
      return touchesTwin ? `${sign} ` : sign;
    })
    .replace(/(?<![\w.])(\d+)\.(\d+)f?(?!\w)/g, (_, whole, part) => {
      const short = `${whole.replace(/^0$/, '')}.${part.replace(/0+$/, '')}`;
      return short === '.' ? '0.' : short;
    })
    .trim();
}

/** The functions and declarations of the outermost level. */
function splitItems(source) {
  const items = [''];
  let depth = 0;
  for (const letter of source) {
    const item = (items[items.length - 1] += letter);
    depth += { '{': 1, '}': -1 }[letter] ?? 0;
    if (depth === 0 && (letter === ';' || (letter === '}' && FUNCTION.test(item)))) {
      items.push('');
    }
  }
  return items;
}

/** GLSL declares a name before it is used, so one pass from the end finds all that is needed. */
function dropUnused(items) {
  const used = new Set(['main']);
  const isNeeded = (item) => {
    const [, name] = item.match(FUNCTION) ?? item.match(CONSTANT) ?? [];
    const needed = !name || used.has(name);
    (needed ? (item.match(NAME) ?? []) : []).forEach((each) => used.add(each));
    return needed;
  };
  return items.reverse().filter(isNeeded).reverse();
}

/** Leaves any local that may hide a function or a global. */
function shortenLocals(item, globals) {
  const declared = [...item.matchAll(DECLARATION)].map((match) => match[1]);
  const isCalled = (name) => new RegExp(`\\b${name}\\(`).test(item);
  const locals = new Set(declared.filter((name) => !globals.has(name) && !isCalled(name)));
  const short = new Map([...locals].map((name, i) => [name, `_${i.toString(36)}`]));
  return item.replace(NAME, (name) => short.get(name) ?? name);
}

const [shader, header] = process.argv.slice(2);
const stage = basename(shader).split('.').at(-2);
const items = dropUnused(splitItems(preprocess(readFileSync(shader, 'utf8'), stage)));
const declarations = items.filter((item) => !FUNCTION.test(item) && !item.startsWith('struct'));
const globals = new Set(declarations.join().match(NAME));
const text = items.map((item) => (FUNCTION.test(item) ? shortenLocals(item, globals) : item));
const symbol = basename(shader).replace(/\W/g, '_');
writeFileSync(header, `static const char ${symbol}[] = ${JSON.stringify(text.join(''))};\n`);
