// TProgram: linking, mapping and reflection.
#include "Library/Compatibility/Compilation.h"
#include "glslang/Support/Catalogue/Pipeline.h"

#include <algorithm>
#include <array>
#include <cstdio>

namespace glslang {

using shale::Compilation;
using shale::core::ActiveResource;
using shale::core::ActiveResources;
using shale::pipeline::Log;
using shale::pipeline::StageBuild;
using Progress = Compilation::Progress;

namespace {

using Objects = std::vector<TObjectReflection>;

// A lone shader is taken over as it is. Otherwise the units are parsed again: to be merged, or because
// another program has changed the tree.
std::shared_ptr<Compilation> gatherStage(const std::list<TShader*>& shaders, Log& log) {
    const auto isParsed = [](const TShader* shader) {
        return Compilation::of(*shader->getIntermediate()).progress != Progress::Nothing;
    };
    if (!std::ranges::all_of(shaders, isParsed)) {
        log.push_back({shale::Severity::Error, shale::pipeline::diag::NotCompiled.id,
                       shale::pipeline::diag::NotCompiled.format});
        return nullptr;
    }
    Compilation& first = Compilation::of(*shaders.front()->getIntermediate());
    if (shaders.size() == 1 && first.progress == Progress::Parsed)
        return first.shared_from_this();
    auto stage = std::make_shared<Compilation>(first.stage);
    stage->options = first.options;
    stage->limits = first.limits;
    stage->sourceFile = first.sourceFile;
    stage->callerLegalizes = first.callerLegalizes;
    stage->embedsSource = first.embedsSource;
    for (const TShader* shader : shaders)
        stage->units.push_back(Compilation::of(*shader->getIntermediate()).units.front());
    Log repeated;
    if (stage->parse(repeated))
        return stage;
    log.insert(log.end(), repeated.begin(), repeated.end());
    return nullptr;
}

int indexOf(const Objects& objects, const char* name) {
    const auto found = std::ranges::find(objects, name ? name : "", &TObjectReflection::name);
    return found == objects.end() ? -1 : static_cast<int>(found - objects.begin());
}

void print(const std::string& text) {
    std::fwrite(text.data(), 1, text.size(), stdout);
}

} // namespace

struct TProgram::State {
    std::array<std::list<TShader*>, EShLangCount> shaders;
    std::array<std::shared_ptr<Compilation>, EShLangCount> stages;
    std::vector<StageBuild*> builds; // Of a linked program.
    EShMessages messages = EShMsgDefault;
    bool triedLinking = false;
    bool isMapped = false;
    std::string log;
    std::string debugLog;

    std::optional<ActiveResources> resources;
    Objects uniforms;
    Objects uniformBlocks;
    Objects bufferVariables;
    Objects bufferBlocks;
    Objects inputs;
    Objects outputs;
    Objects atomicCounters;
    TObjectReflection bad;

    const TObjectReflection& at(const Objects& objects, int index) const {
        return index >= 0 && index < std::ssize(objects) ? objects[static_cast<size_t>(index)] : bad;
    }

    void setProgress(Progress progress) const {
        for (const std::shared_ptr<Compilation>& stage : stages)
            if (stage)
                stage->progress = progress;
    }

    bool link(Log& linkLog) {
        std::vector<StageBuild*> gathered;
        for (size_t i = 0; i < stages.size(); ++i) {
            if (shaders[i].empty())
                continue;
            stages[i] = gatherStage(shaders[i], linkLog);
            if (!stages[i])
                return false;
            stages[i]->options.keepsUncalledFunctions |= (messages & EShMsgKeepUncalled) != 0;
            gathered.push_back(stages[i]->build.get());
        }
        shale::Options options;
        options.checksStageInterfaces = (messages & EShMsgValidateCrossStageIO) != 0;
        options.removesUnreadOutputs = (messages & EShMsgLinkTimeOptimization) != 0;
        setProgress(Progress::Nothing);
        if (!shale::pipeline::linkStages(gathered, options, linkLog))
            return false;
        setProgress(Progress::Linked);
        builds = std::move(gathered);
        if ((messages & EShMsgAST) != 0)
            for (const StageBuild* build : builds)
                build->printTree(debugLog);
        return true;
    }

    // Generation maps a stage that has not been, so some may be done already.
    bool map(bool acrossStages, Log& mapLog) const {
        std::vector<StageBuild*> unmapped;
        for (const std::shared_ptr<Compilation>& stage : stages)
            if (stage && stage->progress == Progress::Linked)
                unmapped.push_back(stage->build.get());
        setProgress(Progress::Nothing);
        if (!shale::pipeline::mapStages(unmapped, mapLog, acrossStages))
            return false;
        setProgress(Progress::Mapped);
        return true;
    }

    static Objects convert(const ActiveResources::List& list) {
        Objects objects(list.size());
        std::ranges::transform(list, objects.begin(), [](const ActiveResource& resource) {
            TObjectReflection object;
            object.name = resource.name;
            object.offset = resource.offset;
            object.glDefineType = resource.glType;
            object.size = resource.size;
            object.index = resource.index;
            object.counterIndex = resource.counterIndex;
            object.numMembers = resource.memberCount;
            object.arrayStride = resource.arrayStride;
            object.topLevelArraySize = resource.topLevelArraySize;
            object.topLevelArrayStride = resource.topLevelArrayStride;
            object.stages = static_cast<EShLanguageMask>(resource.stages);
            object.binding_ = resource.binding;
            object.location_ = resource.location;
            return object;
        });
        return objects;
    }

    bool reflect(int options, Log& reflectionLog) {
        using shale::core::ListingRule;
        shale::core::Flags<ListingRule> rules;
        for (int bit = 0; bit <= static_cast<int>(ListingRule::SharedStd140Ubo); ++bit)
            rules.set(static_cast<ListingRule>(bit), (options >> bit & 1) != 0);
        resources = shale::pipeline::findActiveResources(builds, rules, reflectionLog);
        if (!resources)
            return false;
        uniforms = convert(resources->uniforms);
        uniformBlocks = convert(resources->uniformBlocks);
        bufferVariables = convert(resources->bufferVariables);
        bufferBlocks = convert(resources->bufferBlocks);
        inputs = convert(resources->inputs);
        outputs = convert(resources->outputs);
        for (const TObjectReflection& uniform : uniforms)
            if (uniform.glDefineType == shale::core::GlAtomicCounter)
                atomicCounters.push_back(uniform);
        return true;
    }
};

void TObjectReflection::dump() const {
    print(describe(ActiveResource{name, offset, glDefineType, size, index, binding_, location_, counterIndex,
                                  numMembers, arrayStride, topLevelArraySize, topLevelArrayStride, stages}));
}

TIoMapper* GetGlslIoMapper() {
    return new TIoMapper;
}

TProgram::TProgram() : state_(std::make_unique<State>()) {}
TProgram::~TProgram() = default;

void TProgram::addShader(TShader* shader) {
    getShaders(shader->getStage()).push_back(shader);
}

bool TProgram::link(EShMessages messages) {
    if (std::exchange(state_->triedLinking, true))
        return false;
    state_->messages = messages;
    return shale::guarded(state_->log, messages, [this](Log& log) { return state_->link(log); });
}

bool TProgram::mapIO(TIoMapResolver* resolver, TIoMapper* mapper) {
    if (state_->builds.empty())
        return false;
    if (!state_->isMapped)
        state_->isMapped = shale::guarded(state_->log, state_->messages,
                                          [&](Log& log) { return state_->map(resolver || mapper, log); });
    if (!state_->isMapped)
        state_->builds.clear();
    return state_->isMapped;
}

TIoMapResolver* TProgram::getGlslIoResolver(EShLanguage stage) {
    return getIntermediate(stage) ? new TIoMapResolver : nullptr;
}

TIntermediate* TProgram::getIntermediate(EShLanguage stage) const {
    return stage < EShLangCount ? state_->stages[stage].get() : nullptr;
}

bool TProgram::buildReflection(int options) {
    return !state_->builds.empty() && !state_->resources &&
           shale::guarded(state_->log, state_->messages,
                          [&](Log& log) { return state_->reflect(options, log); });
}

void TProgram::dumpReflection() {
    if (const std::optional<ActiveResources>& resources = state_->resources)
        print(describe(*resources));
}

unsigned TProgram::getLocalSize(int axis) const {
    const std::optional<ActiveResources>& resources = state_->resources;
    return resources && axis >= 0 && axis < 3 ? resources->localSize[axis] : 0;
}

int TProgram::getReflectionIndex(const char* name) const {
    for (const Objects* objects :
         {&state_->uniforms, &state_->uniformBlocks, &state_->bufferVariables, &state_->bufferBlocks})
        if (const int index = indexOf(*objects, name); index >= 0)
            return index;
    return -1;
}

int TProgram::getReflectionPipeIOIndex(const char* name, bool isInput) const {
    return indexOf(isInput ? state_->inputs : state_->outputs, name);
}

// clang-format off
std::list<TShader*>& TProgram::getShaders(EShLanguage stage) { return state_->shaders[stage]; }
const char* TProgram::getInfoLog() { return state_->log.c_str(); }
const char* TProgram::getInfoDebugLog() { return state_->debugLog.c_str(); }
int TProgram::getNumUniformVariables() const { return static_cast<int>(state_->uniforms.size()); }
int TProgram::getNumUniformBlocks() const { return static_cast<int>(state_->uniformBlocks.size()); }
int TProgram::getNumBufferVariables() const { return static_cast<int>(state_->bufferVariables.size()); }
int TProgram::getNumBufferBlocks() const { return static_cast<int>(state_->bufferBlocks.size()); }
int TProgram::getNumPipeInputs() const { return static_cast<int>(state_->inputs.size()); }
int TProgram::getNumPipeOutputs() const { return static_cast<int>(state_->outputs.size()); }
int TProgram::getNumAtomicCounters() const { return static_cast<int>(state_->atomicCounters.size()); }
const TObjectReflection& TProgram::getUniform(int i) const { return state_->at(state_->uniforms, i); }
const TObjectReflection& TProgram::getUniformBlock(int i) const { return state_->at(state_->uniformBlocks, i); }
const TObjectReflection& TProgram::getBufferVariable(int i) const { return state_->at(state_->bufferVariables, i); }
const TObjectReflection& TProgram::getBufferBlock(int i) const { return state_->at(state_->bufferBlocks, i); }
const TObjectReflection& TProgram::getPipeInput(int i) const { return state_->at(state_->inputs, i); }
const TObjectReflection& TProgram::getPipeOutput(int i) const { return state_->at(state_->outputs, i); }
const TObjectReflection& TProgram::getAtomicCounter(int i) const { return state_->at(state_->atomicCounters, i); }
// clang-format on

} // namespace glslang
