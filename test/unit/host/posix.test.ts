import { spawnSync } from 'node:child_process';
import { checkScript, normalizeScript } from '../../../lib/core/posix/check';

const REFUSED = [
  ['if [[ -n $x ]]; then :; fi', '`[[ ... ]]`'],
  ['a=(1 2)', 'an array'],
  ['a[1]=x', 'an array'],
  ['echo "${a[@]}"', 'an array'],
  ['f() { local a=(1 2); }', 'an array'],
  ['source ./env', '`source`'],
  ['command source ./env', '`source`'],
  ['function f { :; }', '`function`'],
  ['my-func() { :; }', 'function name'],
  ['cat <<< "$x"', '`<<<`'],
  ['ls &> /dev/null', '`&>`'],
  ['ls &>> log', '`&>>`'],
  ['ls >& log', '`>&file`'],
  ['ls |& cat', '`|&`'],
  ['[ "$a" == b ]', '`==` in a test'],
  ['test ! "$a" == b', '`==` in a test'],
  ['[ -v a ]', '`-v`'],
  ['echo ${x//a/b}', '${name/old/new}'],
  ['echo ${x//}', '${name/old/new}'],
  ['echo "${x:1:2}"', '${name:offset}'],
  ['echo ${x^^}', '${name^^}'],
  ['echo ${!x}', '${!name}'],
  ['echo ${x@Q}', '${name@operator}'],
  ['echo ${var.region}', 'not a shell expansion'],
  ['x+=1', '`+=`'],
  ['((i++))', '`(( ... ))`'],
  ['echo $((i++))', '`++`'],
  ['echo $((2 ** 3))', '`**`'],
  ['echo $((10#$n))', 'base#number'],
  ['echo $[1+1]', '`$[...]`'],
  ['for ((i = 0; i < 3; i += 1)); do :; done', '`for (( ... ))`'],
  ['for i in {1..3}; do :; done', 'brace expansion'],
  ['mkdir -p /opt/{a,b}', 'brace expansion'],
  ['diff <(ls) b', '`<(...)`'],
  ["IFS=$'\\n'", "`$'...'`"],
  ['x=$(<file)', '`$(<file)`'],
  ['case $x in a) : ;& b) : ;; esac', '`;&`'],
  ['ls !(a)', 'the pattern'],
  ['exec 200>lock', 'descriptor 200'],
  ['exec {fd}>lock', '{name}>file'],
  [': </dev/tcp/db/5432', '/dev/tcp'],
  ['set -euo pipefail', 'pipefail'],
  ['trap cleanup ERR', '`trap ERR`'],
  ['trap cleanup SIGTERM', '`trap SIGTERM`'],
  ['echo -e "a\\tb"', '`echo -e`'],
  ['read -ra words', '`read -ra`'],
  ['printf -v x %s y', '`printf -v`'],
  ['declare -A m', '`declare`'],
  ['pushd /tmp', '`pushd`'],
  ['echo $RANDOM', '`$RANDOM`'],
  ['echo $((RANDOM % 3))', '`$RANDOM`'],
  ['[ "$EUID" -eq 0 ]', '`$EUID`'],
  ['x=$(if [[ a ]]; then :; fi)', '`[[ ... ]]`'],
  ['x="${y:-$(source z)}"', '`source`'],
  ['x=`echo \\`source z\\``', '`source`'],
];

const ACCEPTED = [
  'echo "[[ a ]] <<< &> source function" \'${x//a/b}\' # [[ a == b ]]',
  "cat <<'END'\n[[ ${a[1]} ]] &> x\nEND",
  'grep "[[:space:]]" f; tr -d [[:digit:]] <f; case $x in [[:alpha:]]*) ;; esac',
  '[ "$op" = == ] || [ == = "$op" ] || [ "$op" = "==" -o -n x ]; echo $((a == b))',
  'echo "${x:-a/b}" "${x##*/}" "${#x}" "${x:+1}" "$!" "${!}" "${#}" "${@:-none}" "${10}"',
  'find . -exec rm {} +; kubectl get -o jsonpath={.items[0].name}; echo "{a,b}"',
  'ls >/dev/null 2>&1 <&- >&"$fd" &\nwait',
  '( (cd a; ls) )',
  'echo source function; awk "function f() { a[1]++ }"',
  'source() { . "$1"; }; source ./env',
  'UID=$(id -u); echo "$UID" "${RANDOM:-4}"',
  'f() { local x=1; echo -n "$x"; }',
  'set -eu; set -- -E pipefail; trap "" INT TERM; read -r a; printf "100%%q"',
  'constructor; toString',
];

describe('the POSIX check', () => {
  test.each(REFUSED)('refuses %s', (script, feature) => {
    expect(checkScript(`#!/bin/sh\n\n${script}\necho done\n`)).toContainEqual({
      line: 3,
      problem: expect.stringContaining(feature),
      remedy: expect.stringMatching(/\w/),
    });
  });

  test.each(ACCEPTED)('accepts %s', (script) => {
    expect(spawnSync('sh', ['-n'], { input: script }).status).toBe(0);
    expect(checkScript(script)).toEqual([]);
  });

  test('looks inside a here-document that expands, and counts lines past wide characters', () => {
    expect(checkScript('echo "🍏🍏🍏🍏"\ncat <<END\nplain\n${x^^}\nEND\nsource a').map((p) => p.line)).toEqual([4, 6]);
  });

  test.each(['#!/bin/bash', '#!/usr/bin/env bash', '#! /usr/bin/env -S bash -x'])('allows bash under %s', (shebang) => {
    expect(checkScript(`${shebang}\n[[ -n \${a[1]} ]] &>/dev/null\n`)).toEqual([]);
  });

  test.each(['if true; then\necho', 'echo "open', 'echo $(ls', 'done', 'cat <<END\n  END\n', 'x=$(if a)'])(
    'reports the syntax error in %j, in bash too',
    (script) => {
      expect(checkScript(script)).not.toEqual([]);
      expect(checkScript(`#!/bin/bash\n${script}`)).not.toEqual([]);
    },
  );

  test('leaves another language alone', () => {
    expect(checkScript('#!/usr/bin/env python3\nprint([[1]])\n')).toEqual([]);
  });

  test('names a byte-order mark and CRLF once each, and still reads the first line', () => {
    expect(checkScript('\uFEFF#!/bin/bash\r\n[[ a ]]\r\n').map((p) => p.problem)).toEqual([
      'the file starts with a byte-order mark',
      'lines end with CRLF',
    ]);
  });

  test('names a #! line that a template literal has pushed down', () => {
    expect(checkScript('\n  #!/bin/bash\n  true')).toMatchObject([
      { line: 2, problem: 'the `#!` line is not at the very start' },
    ]);
  });

  test('survives deep nesting', () => {
    expect(checkScript(`${'echo $('.repeat(5000)}${')'.repeat(5000)}`)[0].problem).toMatch(/syntax error/);
  });
});

test('normalizing keeps a carriage return that ends no line', () => {
  expect(normalizeScript('\uFEFFa\r\nb\r\r\nprintf "\r"\nc\r')).toBe('a\nb\nprintf "\r"\nc\n');
});
