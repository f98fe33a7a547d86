// Shortens the WGSL that naga writes, which has one statement a line and a name for every load.
// Visitors download it, so what counts is its size once compressed: a function that several shaders
// share must come out the same in each.

const WORD = /\b[A-Za-z_]\w*/g;
/** Variables and functions, not members or built-in values. */
const NAME = /(?<![.@\w]|@builtin\()[A-Za-z_]\w*/g;
const LET = /^\s*let (\w+) = (.*);$/;
/** These must stay outside branches, since they compare neighbouring pixels. */
const DERIVATIVE = /\b(dpd[xy]|fwidth|textureSample)\(/;

const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const namesIn = (text) => text.match(NAME) ?? [];

/** Puts each value that is used once where it is used, unless it could have changed by then. */
function inlineValues(body, functions, variables) {
  const lines = body.split('\n');
  const calls = (text) => namesIn(text).some((name) => functions.has(name));
  const isMutable = (text) => text.includes('(*') || namesIn(text).some((n) => variables.has(n));
  lines.forEach((line, at) => {
    const [, name, value] = line.match(LET) ?? [];
    if (!name || calls(value) || DERIVATIVE.test(value)) {
      return;
    }
    const use = new RegExp(`(?<![.\\w])${name}\\b`, 'g');
    const uses = lines.flatMap((each, i) => (i > at ? (each.match(use) ?? []).map(() => i) : []));
    const between = lines.slice(at + 1, uses.at(-1)).filter(Boolean);
    const holds = !isMutable(value) || between.every((each) => LET.test(each) && !calls(each));
    if (holds && (uses.length === 1 || /^[\w.]+(\[\du\])?$/.test(value))) {
      uses.forEach((i) => (lines[i] = lines[i].replace(use, () => value)));
      lines[at] = '';
    }
  });
  return lines.join('\n');
}

function minifyFunction(text, functions, privates) {
  const variables = new Set([...privates, ...captures(text, /\bvar (\w+)/g)]);
  const body = inlineValues(text, functions, variables);
  const locals = captures(body, /\b(?:let|var) (\w+)/g);
  const parameters = captures(body.slice(0, body.indexOf('\n')), /(\w+): /g);
  const short = new Map([...parameters, ...locals].map((name, i) => [name, `_${i.toString(36)}`]));
  return body.replace(NAME, (name) => short.get(name) ?? name);
}

/** glslang appends the types of its parameters to a function's name. */
function dropSignatures(wgsl, functions) {
  const short = new Map();
  for (const name of [...functions].filter((each) => each.includes('_u0028'))) {
    let stem = `F${name.split('_u0028')[0]}`;
    while ([...short.values()].includes(stem)) {
      stem += '_';
    }
    short.set(name, stem);
  }
  return wgsl.replace(WORD, (name) => short.get(name) ?? name);
}

/** Drops the brackets round a whole value or argument. Those with < or > could pass for a type's. */
function dropBrackets(wgsl) {
  const letters = [...wgsl];
  const open = [];
  letters.forEach((letter, end) => {
    if (letter === '(') {
      open.push(end);
    } else if (letter === ')') {
      const start = open.pop();
      const [before, after] = [wgsl.slice(start - 2, start), wgsl[end + 1]];
      const isWhole = /[^=!<>]=$|[(,]$/.test(before) && /[;,)]/.test(after);
      if (isWhole && !/[<>]/.test(wgsl.slice(start, end))) {
        letters[start] = letters[end] = '';
      }
    }
  });
  return letters.join('');
}

export function minifyWgsl(wgsl) {
  const functions = new Set(captures(wgsl, /\bfn (\w+)/g));
  const privates = captures(wgsl, /var<private> (\w+)/g);
  const inlined = wgsl.replace(/^fn [^]*?^}/gm, (text) => minifyFunction(text, functions, privates));
  const text = dropSignatures(inlined, functions)
    .replace(/\b(vec\d|mat\dx\d)<([fiu])32>/g, '$1$2')
    .replace(/\b(vec\d[fiu])\(([-\w.]+)(?:, \2)+\)/g, (all, type, value) => {
      return all.split(',').length === Number(type[3]) ? `${type}(${value})` : all;
    })
    .replace(/\[(\d)u\]/g, '[$1]')
    .replace(/\b0\.(?=\d)/g, '.')
    .replace(/\s+/g, ' ')
    .replace(/ ([-+]) (?!-)/g, '$1')
    .replace(/ ?([{}();,=*/:]) ?/g, '$1');
  return dropBrackets(text);
}
