// TProgram: linking, mapping and reflection.
#include "Library/Compatibility/Compilation.h"
#include "Library/Compatibility/ProgramReflection.h"

#include <algorithm>
#include <array>
#include <cstdio>

namespace glslang {

using shale::Attempt;
using shale::Compilation;
using shale::ProgramReflection;
using shale::core::ActiveResource;
using shale::core::ActiveResources;
using shale::pipeline::Log;
using shale::pipeline::StageBuild;

namespace {

using Objects = ProgramReflection::Objects;

// The stage has the settings of its first shader. Null if one of them has not been parsed.
std::unique_ptr<Compilation> gatherStage(const std::list<TShader*>& shaders) {
    const Compilation& first = Compilation::of(*shaders.front()->getIntermediate());
    auto stage = std::make_unique<Compilation>(first.settings);
    stage->sourceFile = first.sourceFile;
    stage->embedsSource = first.embedsSource;
    for (const TShader* shader : shaders) {
        const Compilation& own = Compilation::of(*shader->getIntermediate());
        if (own.units.empty())
            return nullptr;
        stage->units.push_back(own.units.front());
    }
    if (shaders.size() == 1)
        stage->linked = first.linked;
    return stage;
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
    using List = Objects ProgramReflection::*;

    std::array<std::list<TShader*>, EShLangCount> shaders;
    std::vector<std::unique_ptr<Compilation>> stages; // In the order of their numbers.
    EShMessages messages = EShMsgDefault;
    bool triedLinking = false;
    bool isLinked = false;
    std::string log;
    std::string debugLog;

    std::optional<ActiveResources> resources;
    std::optional<ProgramReflection> reflection;
    TObjectReflection bad;

    bool has(EShMessages flag) const { return (messages & flag) != 0; }
    int count(List list) const { return reflection ? static_cast<int>((*reflection.*list).size()) : 0; }
    int find(List list, const char* name) const { return reflection ? indexOf(*reflection.*list, name) : -1; }
    const TObjectReflection& at(List list, int index) const {
        return index >= 0 && index < count(list) ? (*reflection.*list)[static_cast<size_t>(index)] : bad;
    }

    bool link(Log& linkLog) {
        for (const std::list<TShader*>& ofStage : shaders) {
            if (ofStage.empty())
                continue;
            std::unique_ptr<Compilation> stage = gatherStage(ofStage);
            if (!stage) {
                shale::reportNotCompiled(linkLog);
                return false;
            }
            stages.push_back(std::move(stage));
        }
        if (isLinkedAlready())
            linkLog = stages.front()->linked->linkLog;
        else if (!linkAfresh(false, linkLog))
            return false;
        for (const std::unique_ptr<Compilation>& stage : stages) {
            const std::lock_guard lock(stage->linked->mutex);
            if (has(EShMsgAST))
                stage->linked->build.printTree(debugLog);
        }
        return true;
    }

    // By `parse`, when the program is one shader.
    bool isLinkedAlready() const {
        return stages.size() == 1 && !stages.front()->isStale() &&
               (!has(EShMsgKeepUncalled) || stages.front()->linked->options.keepsUncalledFunctions);
    }

    bool linkAfresh(bool mapsAcrossStages, Log& linkLog) const {
        std::vector<std::shared_ptr<Attempt>> attempts;
        std::vector<StageBuild*> builds;
        for (const std::unique_ptr<Compilation>& stage : stages) {
            const std::shared_ptr<Attempt>& attempt = attempts.emplace_back(stage->parseAgain(linkLog));
            if (!attempt)
                return false;
            attempt->options.keepsUncalledFunctions |= has(EShMsgKeepUncalled);
            builds.push_back(&attempt->build);
        }
        shale::Options options;
        options.checksStageInterfaces = has(EShMsgValidateCrossStageIO);
        options.removesUnreadOutputs = has(EShMsgLinkTimeOptimization);
        if (!shale::pipeline::linkStages(builds, options, linkLog) ||
            !shale::pipeline::mapStages(builds, linkLog, mapsAcrossStages))
            return false;
        for (size_t i = 0; i < stages.size(); ++i) {
            if (!shale::generateByDefault(*attempts[i], stages[i]->settings->callerLegalizes, linkLog))
                return false;
            stages[i]->linked = attempts[i];
            stages[i]->isLinkedWithOthers = stages.size() > 1;
        }
        return true;
    }

    // Linking has mapped each stage by itself, with the settings that it had then.
    bool map(bool acrossStages, Log& mapLog) const {
        acrossStages &= stages.size() > 1;
        if (!acrossStages && std::ranges::none_of(stages, &Compilation::isStale))
            return true;
        Log repeated;
        if (linkAfresh(acrossStages, repeated))
            return true;
        mapLog = std::move(repeated);
        return false;
    }

    bool reflect(int options, Log& reflectionLog) {
        using shale::core::ListingRule;
        shale::core::Flags<ListingRule> rules;
        for (int bit = 0; bit <= static_cast<int>(ListingRule::SharedStd140Ubo); ++bit)
            rules.set(static_cast<ListingRule>(bit), (options >> bit & 1) != 0);
        std::vector<StageBuild*> builds;
        builds.reserve(stages.size());
        for (const std::unique_ptr<Compilation>& stage : stages)
            builds.push_back(&stage->linked->build);
        // Only a program of one stage shares it.
        const std::lock_guard lock(stages.front()->linked->mutex);
        resources = shale::pipeline::findActiveResources(builds, rules, reflectionLog);
        if (resources)
            reflection.emplace(*resources);
        return resources.has_value();
    }
};

unsigned TObjectReflection::layoutLocation() const {
    return type_ ? type_->getQualifier().layoutLocation : unsigned{TQualifier::layoutLocationEnd};
}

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
    state_->isLinked = shale::guarded(state_->log, messages, [this](Log& log) { return state_->link(log); });
    return state_->isLinked;
}

bool TProgram::mapIO(TIoMapResolver* resolver, TIoMapper* mapper) {
    return state_->isLinked && shale::guarded(state_->log, state_->messages,
                                              [&](Log& log) { return state_->map(resolver || mapper, log); });
}

TIoMapResolver* TProgram::getGlslIoResolver(EShLanguage stage) {
    return getIntermediate(stage) ? new TIoMapResolver : nullptr;
}

TIntermediate* TProgram::getIntermediate(EShLanguage stage) const {
    for (const std::unique_ptr<Compilation>& own : state_->stages)
        if (own->getStage() == stage)
            return own.get();
    return nullptr;
}

bool TProgram::buildReflection(int options) {
    return state_->isLinked && !state_->stages.empty() && !state_->resources &&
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
    for (const State::List list : {&ProgramReflection::uniforms, &ProgramReflection::uniformBlocks,
                                   &ProgramReflection::bufferVariables, &ProgramReflection::bufferBlocks})
        if (const int index = state_->find(list, name); index >= 0)
            return index;
    return -1;
}

int TProgram::getReflectionPipeIOIndex(const char* name, bool isInput) const {
    return state_->find(isInput ? &ProgramReflection::inputs : &ProgramReflection::outputs, name);
}

// clang-format off
std::list<TShader*>& TProgram::getShaders(EShLanguage stage) { return state_->shaders[stage]; }
const char* TProgram::getInfoLog() { return state_->log.c_str(); }
const char* TProgram::getInfoDebugLog() { return state_->debugLog.c_str(); }
int TProgram::getNumUniformVariables() const { return state_->count(&ProgramReflection::uniforms); }
int TProgram::getNumUniformBlocks() const { return state_->count(&ProgramReflection::uniformBlocks); }
int TProgram::getNumBufferVariables() const { return state_->count(&ProgramReflection::bufferVariables); }
int TProgram::getNumBufferBlocks() const { return state_->count(&ProgramReflection::bufferBlocks); }
int TProgram::getNumPipeInputs() const { return state_->count(&ProgramReflection::inputs); }
int TProgram::getNumPipeOutputs() const { return state_->count(&ProgramReflection::outputs); }
int TProgram::getNumAtomicCounters() const { return state_->count(&ProgramReflection::atomicCounters); }
const TObjectReflection& TProgram::getUniform(int i) const { return state_->at(&ProgramReflection::uniforms, i); }
const TObjectReflection& TProgram::getUniformBlock(int i) const { return state_->at(&ProgramReflection::uniformBlocks, i); }
const TObjectReflection& TProgram::getBufferVariable(int i) const { return state_->at(&ProgramReflection::bufferVariables, i); }
const TObjectReflection& TProgram::getBufferBlock(int i) const { return state_->at(&ProgramReflection::bufferBlocks, i); }
const TObjectReflection& TProgram::getPipeInput(int i) const { return state_->at(&ProgramReflection::inputs, i); }
const TObjectReflection& TProgram::getPipeOutput(int i) const { return state_->at(&ProgramReflection::outputs, i); }
const TObjectReflection& TProgram::getAtomicCounter(int i) const { return state_->at(&ProgramReflection::atomicCounters, i); }
// clang-format on

} // namespace glslang
