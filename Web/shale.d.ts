/** A string, or the bytes of a file in any encoding that Shale reads. */
export type SourceText = string | Uint8Array;

export type Stage =
    | 'vert' | 'tesc' | 'tese' | 'geom' | 'frag' | 'comp' | 'task' | 'mesh'
    | 'rgen' | 'rint' | 'rahit' | 'rchit' | 'rmiss' | 'rcall';

export interface Options {
    /** Needed unless `dxcArguments` or `#pragma shader_stage` gives it. */
    stage?: Stage | 'vertex' | 'tesscontrol' | 'tesseval' | 'geometry' | 'fragment' | 'compute';
    /** GLSL by default. */
    language?: 'glsl' | 'hlsl';
    /** For messages and for `include`. */
    name?: string;
    /** `main` by default. In GLSL, this is the name that `main` has in the module. */
    entryPoint?: string;
    defines?: Record<string, string | number>;
    /**
     * Answers `#include`, with a text whose name is then `header`, or with a name and a text. Null refuses it, and
     * so does an exception, whose message the error then gives.
     */
    include?: (header: string, includer: string, angled: boolean) =>
        SourceText | {name: string; text: SourceText} | null | undefined;
    /** Vulkan 1.0 by default. */
    target?: 'vulkan1.0' | 'vulkan1.1' | 'vulkan1.2' | 'vulkan1.3' | 'vulkan1.4' | 'opengl';
    /** By default the newest that the target guarantees. */
    spirv?: '1.0' | '1.1' | '1.2' | '1.3' | '1.4' | '1.5' | '1.6';
    optimize?: 'none' | 'speed' | 'size';
    /** Names by default. */
    debugInfo?: 'stripped' | 'names' | 'lines' | 'nonSemantic' | 'nonSemanticWithSource';
    autoBindings?: boolean;
    autoLocations?: boolean;
    warningsAreErrors?: boolean;
    /** Fills `Result.reflection`. */
    reflect?: boolean;
    /** HLSL in DXC's dialect, with its defaults, as in `['-T', 'ps_6_0']`. The other options overrule these. */
    dxcArguments?: string[];
}

export interface Diagnostic {
    severity: 'error' | 'warning' | 'note';
    /** Stable, such as `include-not-found`. */
    id: string;
    message: string;
    arguments: string[];
    /** These four are there if it has a place. Columns count bytes of UTF-8, from 1. */
    file?: string;
    line?: number;
    column?: number;
    endColumn?: number;
    /** The construct around that token. */
    range?: {line: number; column: number; endLine: number; endColumn: number};
    linkedStage?: Stage;
    notes?: Diagnostic[];
}

/** A block, or a member of one. An array size of 0 is set at run time. */
export interface BlockMember {
    name: string;
    type: string;
    offset: number;
    size: number;
    arraySizes?: number[];
    arrayStride?: number;
    matrixStride?: number;
    rowMajor?: boolean;
    members?: BlockMember[];
}

export interface Descriptor {
    name: string;
    type: 'sampler' | 'combinedImageSampler' | 'sampledImage' | 'storageImage' | 'uniformTexelBuffer'
        | 'storageTexelBuffer' | 'uniformBuffer' | 'storageBuffer' | 'inputAttachment' | 'accelerationStructure'
        | 'tensor';
    set: number;
    binding: number;
    count: number;
    block?: BlockMember;
}

export interface StageVariable {
    name: string;
    type: string;
    arraySizes?: number[];
    location: number;
    component: number;
}

export interface Reflection {
    entryPoints: {name: string; stage: Stage; workgroupSize?: number[]; workgroupSizeIds?: (number | null)[]}[];
    descriptors: Descriptor[];
    pushConstants: BlockMember[];
    specializationConstants: {name: string; type: string; id: number; size: number; defaultBits: number}[];
    inputs: StageVariable[];
    outputs: StageVariable[];
}

export interface Result {
    ok: boolean;
    /** The module, if `compile` succeeded. */
    spirv: Uint32Array | null;
    /** What `preprocess` gives. */
    text: string;
    diagnostics: Diagnostic[];
    /** The diagnostics as text, with their source lines. */
    log: string;
    reflection: Reflection | null;
    includedFiles: string[];
}

/** These throw a TypeError for wrong options, and never for a wrong shader. */
export function compile(source: SourceText, options?: Options): Result;
/** Checks one unit, which needs no entry point, and generates nothing. */
export function check(source: SourceText, options?: Options): Result;
export function preprocess(source: SourceText, options?: Options): Result;

export const version: string;
