// glslang's C++ interface, as a thin layer over Shale. docs/migrating.md lists what differs.
// The header needs only C++11.
#pragma once

#include "../Include/ResourceLimits.h"
#include "../Include/visibility.h"
#include "../MachineIndependent/Versions.h"
#include "ShaderEnums.h"

#include <cstring>
#include <list>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace shale {
class Compilation;
class ProgramReflection;
} // namespace shale

extern "C" {
GLSLANG_EXPORT int ShInitialize();
GLSLANG_EXPORT int ShFinalize();
}

namespace glslang {

class TType;

struct Version {
    int major;
    int minor;
    int patch;
    const char* flavor;
};

GLSLANG_EXPORT Version GetVersion();
GLSLANG_EXPORT const char* GetEsslVersionString();
GLSLANG_EXPORT const char* GetGlslVersionString();
GLSLANG_EXPORT int GetKhronosToolId();
GLSLANG_EXPORT const char* StageName(EShLanguage stage);

// Shale has no process state, so these two are optional and cost nothing.
GLSLANG_EXPORT bool InitializeProcess();
GLSLANG_EXPORT void FinalizeProcess();

// One stage's compiled code, to be passed to GlslangToSpv. Its tree is private.
class GLSLANG_EXPORT TIntermediate {
public:
    TIntermediate(const TIntermediate&) = delete;
    TIntermediate& operator=(const TIntermediate&) = delete;

    EShLanguage getStage() const;
    // The name that debug information gives the source.
    void setSourceFile(const char* file);
    // Debug information then has the text that was compiled, as with EShMsgDebugInfo. The arguments are not
    // read.
    void addSourceText(const char* text, size_t length);

private:
    friend class shale::Compilation;
    TIntermediate() = default;
    ~TIntermediate() = default;
};

class GLSLANG_EXPORT TShader {
public:
    class Includer {
    public:
        // An empty name means failure, and then the data says why.
        struct IncludeResult {
            IncludeResult(const std::string& name, const char* data, size_t length, void* user)
                : headerName(name), headerData(data), headerLength(length), userData(user) {}

            const std::string headerName;
            const char* const headerData;
            const size_t headerLength;
            void* userData;
        };

        virtual ~Includer() = default;
        // The arguments are the header as written, the including file, and the depth from 1.
        // "header" is tried as local and then as system.
        virtual IncludeResult* includeLocal(const char*, const char*, size_t) { return nullptr; }
        virtual IncludeResult* includeSystem(const char*, const char*, size_t) { return nullptr; }
        virtual void releaseInclude(IncludeResult* result) = 0;
    };

    class ForbidIncluder : public Includer {
    public:
        void releaseInclude(IncludeResult*) override {}
    };

    explicit TShader(EShLanguage stage);
    TShader(const TShader&) = delete;
    TShader& operator=(const TShader&) = delete;
    virtual ~TShader();

    // The source. The arrays and the preamble are read by parse and preprocess, and must last until then.
    // A null `lengths`, or a negative length, means that a NUL ends the string.
    void setStrings(const char* const* strings, int count);
    void setStringsWithLengths(const char* const* strings, const int* lengths, int count);
    void setStringsWithLengthsAndNames(const char* const* strings, const int* lengths,
                                       const char* const* names, int count);
    void getStrings(const char* const*& strings, int& count);
    void setPreamble(const char* text);
    void setEntryPoint(const char* name);
    void setSourceEntryPoint(const char* name);
    void setOverrideVersion(int version);

    // The target.
    void setEnvInput(EShSource language, EShLanguage stage, EShClient client, int version);
    void setEnvClient(EShClient client, EShTargetClientVersion version);
    void setEnvTarget(EShTargetLanguage language, EShTargetLanguageVersion version);
    void setEnvTargetHlslFunctionality1();
    bool getEnvTargetHlslFunctionality1() const;
    void setEnvInputVulkanRulesRelaxed();
    bool getEnvInputVulkanRulesRelaxed() const;
    void setCompileOnly();
    bool getCompileOnly() const;

    // Debug information.
    void setDebugInfo(bool enabled);
    void addProcesses(const std::vector<std::string>& processes);
    void setSourceFile(const char* file);
    void addSourceText(const char* text, size_t length);

    // Bindings and locations.
    void setAutoMapBindings(bool enabled);
    void setAutoMapLocations(bool enabled);
    void setBindingsPerResourceType();
    void setHlslIoMapping(bool enabled);
    void setShiftBinding(TResourceType type, unsigned base);
    void setShiftBindingForSet(TResourceType type, unsigned base, unsigned set);
    void setShiftSamplerBinding(unsigned base) { setShiftBinding(EResSampler, base); }
    void setShiftTextureBinding(unsigned base) { setShiftBinding(EResTexture, base); }
    void setShiftImageBinding(unsigned base) { setShiftBinding(EResImage, base); }
    void setShiftUboBinding(unsigned base) { setShiftBinding(EResUbo, base); }
    void setShiftCbufferBinding(unsigned base) { setShiftBinding(EResUbo, base); }
    void setShiftSsboBinding(unsigned base) { setShiftBinding(EResSsbo, base); }
    void setShiftUavBinding(unsigned base) { setShiftBinding(EResUav, base); }
    // One set for all resources, or triples of an HLSL register, a set and a binding.
    void setResourceSetBinding(const std::vector<std::string>& words);
    void addUniformLocationOverride(const char* name, int location);
    void setUniformLocationBase(int base);

    // The blocks that gather loose uniforms and atomic counters.
    void setGlobalUniformBlockName(const char* name);
    void setGlobalUniformSet(unsigned set);
    void setGlobalUniformBinding(unsigned binding);
    void setAtomicCounterBlockName(const char* name);
    void setAtomicCounterBlockSet(unsigned set);
    void addBlockStorageOverride(const char* block, TBlockStorageClass backing);

    // The generated code.
    void setInvertY(bool enabled);
    void setDxPositionW(bool enabled);
    void setFlattenUniformArrays(bool enabled);
    void setNoStorageFormat(bool enabled);
    void setNanMinMaxClamp(bool enabled);
    void setDiscardIsTerminate(bool enabled);
    void setTextureSamplerTransformMode(EShTextureSamplerTransformMode mode);

    // Messages always use the source's terms, and units never share ids.
    void setEnhancedMsgs() {}
    void setUniqueId(unsigned long long) {}

    bool parse(const TBuiltInResource* limits, int defaultVersion, EProfile defaultProfile, bool forceVersion,
               bool forwardCompatible, EShMessages messages, Includer& includer);
    bool parse(const TBuiltInResource* limits, int defaultVersion, EProfile defaultProfile, bool forceVersion,
               bool forwardCompatible, EShMessages messages);
    bool parse(const TBuiltInResource* limits, int defaultVersion, bool forwardCompatible,
               EShMessages messages, Includer& includer);
    bool parse(const TBuiltInResource* limits, int defaultVersion, bool forwardCompatible,
               EShMessages messages);
    bool preprocess(const TBuiltInResource* limits, int defaultVersion, EProfile defaultProfile,
                    bool forceVersion, bool forwardCompatible, EShMessages messages, std::string* output,
                    Includer& includer);

    // Of the last parse or preprocess. Never null.
    const char* getInfoLog();
    const char* getInfoDebugLog();
    EShLanguage getStage() const;
    TIntermediate* getIntermediate() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

// One entry of a program's reflection, in OpenGL's terms.
class GLSLANG_EXPORT TObjectReflection {
public:
    static TObjectReflection badReflection() { return TObjectReflection(); }

    int getBinding() const { return binding_; }
    unsigned layoutLocation() const;
    // Include/Types.h defines it. Null for badReflection().
    const TType* getType() const { return type_; }
    // Prints to the standard output.
    void dump() const;

    std::string name;
    int offset = -1;
    int glDefineType = -1;
    int size = -1;
    int index = -1;
    int counterIndex = -1;
    int numMembers = -1;
    int arrayStride = 0;
    int topLevelArraySize = 0;
    int topLevelArrayStride = 0;
    EShLanguageMask stages = EShLanguageMask();

private:
    friend class shale::ProgramReflection;
    const TType* type_ = nullptr;
    int binding_ = -1;
    int location_ = -1;
};

// Passing either to mapIO gives what several stages share the same numbers in all of them.
// They cannot be customized.
class TIoMapResolver final {};
class TIoMapper final {};
// The caller deletes it.
GLSLANG_EXPORT TIoMapper* GetGlslIoMapper();

// Once it is linked, a program does not need its shaders, and they may be deleted in either order.
class GLSLANG_EXPORT TProgram {
public:
    TProgram();
    TProgram(const TProgram&) = delete;
    TProgram& operator=(const TProgram&) = delete;
    virtual ~TProgram();

    void addShader(TShader* shader);
    std::list<TShader*>& getShaders(EShLanguage stage);
    bool link(EShMessages messages);
    bool mapIO(TIoMapResolver* resolver = nullptr, TIoMapper* mapper = nullptr);
    // The caller deletes it.
    TIoMapResolver* getGlslIoResolver(EShLanguage stage);

    const char* getInfoLog();
    const char* getInfoDebugLog();
    // Null for a stage that the program lacks.
    TIntermediate* getIntermediate(EShLanguage stage) const;

    // `options` holds EShReflectionOptions. An index out of range gives badReflection(), and an unknown name
    // -1.
    bool buildReflection(int options = EShReflectionDefault);
    // Prints to the standard output.
    void dumpReflection();
    unsigned getLocalSize(int axis) const;
    int getReflectionIndex(const char* name) const;
    int getReflectionPipeIOIndex(const char* name, bool isInput) const;

    int getNumUniformVariables() const;
    int getNumUniformBlocks() const;
    int getNumBufferVariables() const;
    int getNumBufferBlocks() const;
    int getNumPipeInputs() const;
    int getNumPipeOutputs() const;
    int getNumAtomicCounters() const;
    const TObjectReflection& getUniform(int index) const;
    const TObjectReflection& getUniformBlock(int index) const;
    const TObjectReflection& getBufferVariable(int index) const;
    const TObjectReflection& getBufferBlock(int index) const;
    const TObjectReflection& getPipeInput(int index) const;
    const TObjectReflection& getPipeOutput(int index) const;
    const TObjectReflection& getAtomicCounter(int index) const;

    // Older names for the same.
    int getNumLiveUniformVariables() const { return getNumUniformVariables(); }
    int getNumLiveUniformBlocks() const { return getNumUniformBlocks(); }
    int getNumLiveAttributes() const { return getNumPipeInputs(); }
    int getUniformIndex(const char* name) const { return getReflectionIndex(name); }
    int getPipeIOIndex(const char* name, bool isInput) const {
        return getReflectionPipeIOIndex(name, isInput);
    }
    const char* getUniformName(int i) const { return getUniform(i).name.c_str(); }
    int getUniformBinding(int i) const { return getUniform(i).getBinding(); }
    EShLanguageMask getUniformStages(int i) const { return getUniform(i).stages; }
    int getUniformBlockIndex(int i) const { return getUniform(i).index; }
    int getUniformType(int i) const { return getUniform(i).glDefineType; }
    int getUniformBufferOffset(int i) const { return getUniform(i).offset; }
    int getUniformArraySize(int i) const { return getUniform(i).size; }
    const char* getUniformBlockName(int i) const { return getUniformBlock(i).name.c_str(); }
    int getUniformBlockSize(int i) const { return getUniformBlock(i).size; }
    int getUniformBlockBinding(int i) const { return getUniformBlock(i).getBinding(); }
    int getUniformBlockCounterIndex(int i) const { return getUniformBlock(i).counterIndex; }
    const char* getAttributeName(int i) const { return getPipeInput(i).name.c_str(); }
    int getAttributeType(int i) const { return getPipeInput(i).glDefineType; }

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace glslang
