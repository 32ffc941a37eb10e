// The package's tests, for Node and for a browser alike. Returns the descriptions of those that failed.
export function runChecks({compile, check, preprocess}) {
    const failures = [];
    const expect = (what, actual, wanted) => {
        if (JSON.stringify(actual) !== JSON.stringify(wanted)) failures.push(`${what}: ${JSON.stringify(actual)}`);
    };
    const thrown = action => {
        try {
            action();
        } catch (error) {
            return `${error.name}: ${error.message}`;
        }
    };
    const glsl = body => `#version 450\nlayout(binding = 2) buffer Out { float sum; };\n${body}`;
    const good = glsl('void main() { sum = SCALE; }');

    const module = compile(good, {stage: 'comp', defines: {SCALE: 2}, target: 'vulkan1.1', reflect: true});
    expect('GLSL', [module.ok, module.spirv[0], module.spirv[1], module.log], [true, 0x07230203, 0x10300, '']);
    expect('reflection', module.reflection.descriptors.map(each => [each.type, each.binding]), [['storageBuffer', 2]]);

    const hlsl = 'float4 Shade(float2 uv : UV) : SV_Target { return uv.xyxy; }';
    const inputsOf = options => compile(hlsl, {...options, reflect: true}).reflection.inputs.map(each => each.name);
    expect('HLSL', inputsOf({stage: 'fragment', language: 'hlsl', entryPoint: 'Shade', optimize: 'size'}), ['uv']);
    expect("DXC's arguments", inputsOf({dxcArguments: ['-T', 'ps_6_0', '-E', 'Shade']}), ['in.var.UV']);

    const failed = compile(good, {stage: 'compute', name: 'é.comp'});
    const {file, line, column, severity} = failed.diagnostics[0];
    expect('an error', [failed.ok, failed.spirv, file, line, column, severity], [false, null, 'é.comp', 3, 21, 'error']);
    expect('a syntax error in HLSL', compile('float4 main( {', {stage: 'frag', language: 'hlsl'}).ok, false);
    expect('check', [check(glsl(''), {stage: 'comp'}).ok, check(glsl('oops'), {stage: 'comp'}).ok], [true, false]);
    expect('preprocess', preprocess('A + 1', {defines: {A: 'x'}}).text.includes('x + 1'), true);

    const including = glsl('#include "a.h"\nvoid main() { sum = B; }');
    const asked = [];
    const include = (...request) => {
        asked.push(request);
        return request[0] === 'a.h' ? {name: 'lib/a.h', text: '#include <b.h>'} : preprocess('').text + '#define B 1.0';
    };
    expect('includes', compile(including, {stage: 'comp', name: 'top', include}).includedFiles, ['lib/a.h', 'b.h']);
    expect('requests', asked, [['a.h', 'top', false], ['b.h', 'lib/a.h', true]]);
    const refuse = () => {
        throw new Error('out of stock');
    };
    expect('a refusal', compile(including, {stage: 'comp', include: refuse}).log.includes('out of stock'), true);
    expect('no callback', compile(including, {stage: 'comp'}).diagnostics[0].id, 'include-not-found');

    expect('a wrong value', thrown(() => compile(good, {stage: 'pixel'})), "TypeError: stage: unknown stage 'pixel'");
    expect('a wrong option', thrown(() => compile(good, {stag: 'comp'})), "TypeError: unknown option 'stag'");

    for (const language of ['glsl', 'hlsl']) {
        const nested = depth => `#if 1\n#endif\nvoid main() { int a = ${'-('.repeat(depth)}1${')'.repeat(depth)}; }`;
        const idsOf = depth => check(nested(depth), {stage: 'vert', language, target: 'opengl'}).diagnostics;
        expect(`deep ${language}`, idsOf(100000).some(each => each.id === 'out-of-memory'), false);
    }
    const long = glsl(`void main() { sum = ${Array(50000).fill('sum').join(' + ')}; }`);
    expect('a long shader', compile(long, {stage: 'comp'}).ok, true);
    expect('the same words again', [...compile(good, {stage: 'comp', defines: {SCALE: 2}, target: 'vulkan1.1'}).spirv],
           [...module.spirv]);
    return failures;
}
