// Shale for Node and browsers. shale.d.ts documents the interface, and Bindings.cpp is the other side of it.

const encoder = new TextEncoder();
const decoder = new TextDecoder();
const FLAGS = ['autoBindings', 'autoLocations', 'warningsAreErrors', 'reflect'];

function decodeBase64(text) {
    const characters = atob(text);
    const bytes = new Uint8Array(characters.length);
    for (let i = 0; i < bytes.length; ++i) bytes[i] = characters.charCodeAt(i);
    return bytes;
}

// A Response could gather the chunks, but it makes Node load its HTTP client.
async function decompress(bytes) {
    const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip')).getReader();
    const chunks = [];
    for (let next = await reader.read(); !next.done; next = await reader.read()) chunks.push(next.value);
    return new Blob(chunks).arrayBuffer();
}

const code = await WebAssembly.compile(await decompress(decodeBase64('@WASM@')));

// One instance of the compiler, with the include callback of each request that is under way.
class Compiler {
    requests = new Map();

    constructor() {
        // The C library imports a few system calls. The compiler makes none, so all can fail as unsupported.
        const unsupported = new Proxy({}, {get: () => () => 52});
        const imports = {
            shale: {include: (...values) => this.include(...values)},
            env: unsupported,
            wasi_snapshot_preview1: unsupported,
        };
        this.exports = new WebAssembly.Instance(code, imports).exports;
        this.exports._initialize();
    }

    append(exchange, text) {
        const bytes = typeof text === 'string' ? encoder.encode(text) : text;
        const address = this.exports.append(exchange, bytes.length) >>> 0;
        new Uint8Array(this.exports.memory.buffer).set(bytes, address);
    }

    // A copy. A negative index counts from the end.
    bytes(exchange, index) {
        const {count, data, size, memory} = this.exports;
        const at = index < 0 ? count(exchange) + index : index;
        const address = data(exchange, at) >>> 0;
        return memory.buffer.slice(address, address + size(exchange, at));
    }

    text(exchange, index) {
        return decoder.decode(this.bytes(exchange, index));
    }

    // An exception must not unwind through the compiler, so it becomes the reason for a refusal.
    include(exchange, headerIndex, includerIndex, angled) {
        const {include, includedFiles} = this.requests.get(exchange);
        const header = this.text(exchange, headerIndex);
        let file;
        try {
            const answer = include?.(header, this.text(exchange, includerIndex), Boolean(angled)) ?? null;
            file = isSource(answer) ? {name: header, text: answer} : answer;
            if (file !== null && !(typeof file.name === 'string' && isSource(file.text)))
                throw new TypeError('the callback must return a text, {name, text} or null');
        } catch (error) {
            this.append(exchange, String(error?.message ?? error));
            return false;
        }
        if (file === null) {
            this.append(exchange, '');
            return false;
        }
        includedFiles.add(file.name);
        this.append(exchange, file.name);
        this.append(exchange, file.text);
        return true;
    }

    run(texts, include) {
        const exchange = this.exports.open();
        const includedFiles = new Set();
        this.requests.set(exchange, {include, includedFiles});
        for (const text of texts) this.append(exchange, text);
        const status = this.exports.run(exchange);
        const answer = status < 0 ? new TypeError(this.text(exchange, -1)) : this.answer(exchange, status, includedFiles);
        this.requests.delete(exchange);
        this.exports.close(exchange);
        return answer;
    }

    answer(exchange, status, includedFiles) {
        const words = new Uint32Array(this.bytes(exchange, -5));
        const reflection = this.text(exchange, -1);
        return {
            ok: status === 1,
            spirv: words.length > 0 ? words : null,
            text: this.text(exchange, -4),
            diagnostics: JSON.parse(this.text(exchange, -3)),
            log: this.text(exchange, -2),
            reflection: reflection ? JSON.parse(reflection).modules[0] : null,
            includedFiles: [...includedFiles],
        };
    }
}

function isSource(value) {
    return typeof value === 'string' || value instanceof Uint8Array;
}

function argumentsFor({dxcArguments, defines = {}, ...others}) {
    const words = dxcArguments ? ['dxcArguments', dxcArguments.length, ...dxcArguments] : [];
    for (const [name, value] of Object.entries(defines)) words.push('defines', `${name}=${value}`);
    for (const [name, value] of Object.entries(others)) {
        if (FLAGS.includes(name)) {
            if (value) words.push(name);
        } else if (value !== undefined) {
            words.push(name, value);
        }
    }
    return words.map(String);
}

let compiler = new Compiler();

function request(action, source, {include, ...options} = {}) {
    if (!isSource(source)) throw new TypeError('the source must be a string or a Uint8Array');
    const texts = [source, ...argumentsFor(options), ...action];
    let answer;
    try {
        answer = compiler.run(texts, include);
    } catch (error) {
        // The engine has run out of stack or memory. What the instance holds is unknown, so it is replaced.
        compiler = new Compiler();
        const message = `the compiler was stopped: ${error.message ?? 'out of memory'}`;
        const diagnostics = [{severity: 'error', id: 'out-of-memory', message, arguments: [], notes: []}];
        return {ok: false, spirv: null, text: '', diagnostics, log: `error: ${message}\n`, reflection: null,
                includedFiles: []};
    }
    if (answer instanceof TypeError) throw answer;
    return answer;
}

export const version = '@VERSION@';
export const compile = (source, options) => request([], source, options);
export const check = (source, options) => request(['check'], source, options);
export const preprocess = (source, options) => request(['preprocess'], source, options);
