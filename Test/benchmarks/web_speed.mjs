#!/usr/bin/env node
// Times the npm package beside @webgpu/glslang, on those of the named .vert, .frag and .comp files that both compile.
// Run it in a folder where both packages are installed.
import {execFileSync} from 'node:child_process';
import {readFileSync} from 'node:fs';
import {createRequire} from 'node:module';
import {extname, resolve} from 'node:path';
import {fileURLToPath, pathToFileURL} from 'node:url';

const ROUNDS = 5;
// Enough for the engine to have optimized the code that runs most.
const PASSES = 20;
const STAGES = {'.vert': 'vertex', '.frag': 'fragment', '.comp': 'compute'};
const require = createRequire(resolve('package.json'));

// Each loads its package, and gives a function that compiles a shader or throws.
const LOADERS = {
    async glslang() {
        const glslang = require('@webgpu/glslang')();
        return ({text, stage}) => glslang.compileGLSL(text, stage, false);
    },
    async shale() {
        const {compile} = await import(pathToFileURL(require.resolve('shale-compiler')));
        return ({text, stage}) => {
            const {ok, log} = compile(text, {stage});
            if (!ok) throw new Error(log);
        };
    },
};

const readShader = path => ({text: readFileSync(path, 'utf8'), stage: STAGES[extname(path)]});
const mean = values => values.reduce((sum, value) => sum + value) / values.length;
const median = values => [...values].sort((a, b) => a - b)[values.length >> 1];

function millisecondsFor(action) {
    const start = performance.now();
    action();
    return performance.now() - start;
}

// What a fresh process can be asked to do with one of the packages.
const TASKS = {
    async accepted(load, paths) {
        const compile = await load();
        return paths.filter(path => {
            try {
                compile(readShader(path));
                return true;
            } catch {
                return false;
            }
        });
    },
    async times(load, paths) {
        const shaders = paths.map(readShader);
        const start = performance.now();
        const compile = await load();
        const loading = performance.now() - start;
        const first = millisecondsFor(() => compile(shaders[shaders.length >> 1]));
        const passes = Array.from({length: PASSES}, () => shaders.map(each => millisecondsFor(() => compile(each))));
        return {
            'Loading': loading,
            'First compile': first,
            'Loading and first compile': loading + first,
            'Per shader, first pass': mean(passes[0]),
            'Per shader, warm': mean(shaders.map((_, index) => Math.min(...passes.map(pass => pass[index])))),
        };
    },
};

// The answer is the last line, because @webgpu/glslang prints its errors.
function inFreshProcess(task, compiler, paths) {
    const command = [fileURLToPath(import.meta.url), '--task', task, compiler, ...paths];
    const output = execFileSync(process.execPath, command, {encoding: 'utf8', stdio: 'pipe'});
    return JSON.parse(output.trimEnd().split('\n').at(-1));
}

function report(named) {
    const paths = inFreshProcess('accepted', 'shale', inFreshProcess('accepted', 'glslang', named));
    if (paths.length === 0) throw new Error('name some shaders that both packages compile');
    const rounds = Array.from({length: ROUNDS},
                              () => ['glslang', 'shale'].map(compiler => inFreshProcess('times', compiler, paths)));
    console.log(`${paths.length} of ${named.length} shaders, the median of ${ROUNDS} rounds, Node ${process.version}`);
    console.log(`${''.padEnd(26)}${'glslang'.padStart(12)}${'Shale'.padStart(12)}${'ratio'.padStart(8)}`);
    for (const row of Object.keys(rounds[0][0])) {
        const [theirs, ours] = [0, 1].map(side => median(rounds.map(round => round[side][row])));
        const cells = [theirs, ours].map(time => `${time.toFixed(2)} ms`.padStart(12)).join('');
        console.log(`${row.padEnd(26)}${cells}${(theirs / ours).toFixed(1).padStart(7)}x`);
    }
}

const words = process.argv.slice(2);
if (words[0] === '--task') {
    const [, task, compiler, ...paths] = words;
    console.log(JSON.stringify(await TASKS[task](LOADERS[compiler], paths)));
} else {
    report(words);
}
