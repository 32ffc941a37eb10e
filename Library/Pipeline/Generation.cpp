#include "Library/Pipeline/Generation.h"

#include "SPIRV/GlslangToSpv/GlslangToSpv.h"
#include "SPIRV/Module/Grammar.h"
#include "SPIRV/Module/Reader.h"
#include "SPIRV/Optimize/Optimize.h"
#include "SPIRV/Tools/Tools.h"
#include "glslang/Link/Precise.h"
#include "glslang/Support/Catalogue/Pipeline.h"
#include "glslang/Support/Catalogue/Target.h"

#include <algorithm>

namespace shale::pipeline {
namespace {

namespace spirv = core::spirv;
namespace ssa = core::ssa;

// What OpModuleProcessed records.
std::vector<std::string> describeProcesses(const Options& options, const core::Target& target) {
    std::vector<std::string> processes;
    processes.push_back((target.isVulkan() ? "client vulkan" : "client opengl") +
                        std::to_string(target.inputVersion));
    processes.push_back("target-env spirv1." + std::to_string(target.spirvMinor));
    processes.push_back(target.isVulkan() ? "target-env vulkan1." + std::to_string(target.vulkanMinor)
                                          : "target-env opengl");
    processes.push_back("entry-point " + options.entryPoint);
    for (const MacroDefinition& macro : options.macros)
        processes.push_back(macro.value ? "define-macro " + macro.name + "=" + *macro.value
                                        : "undef-macro " + macro.name);
    processes.insert(processes.end(), options.processes.begin(), options.processes.end());
    return processes;
}

bool declares(const std::vector<uint32_t>& words, core::spv::Op wanted, spirv::Words what) {
    for (const auto [opcode, operands] : spirv::Reader(words)) {
        if (opcode == core::spv::Op::MemoryModel)
            break;
        if (opcode == wanted && std::ranges::equal(operands, what))
            return true;
    }
    return false;
}

class Generator {
public:
    Generator(core::Context& context, core::Module& module, const core::Options& coreOptions,
              const Options& options, const Generation& settings)
        : context_(context), diagnostics_(context.diagnostics), module_(module), coreOptions_(coreOptions),
          options_(options), settings_(settings) {}

    std::vector<uint32_t> run();

private:
    bool optimizes() const {
        return settings_.optimization == Optimization::Performance ||
               settings_.optimization == Optimization::Size;
    }
    void runOwnPasses();
    void report(const ssa::Fault& fault);
    void runToolsPasses();
    bool accept(const spirv::ToolOutcome& outcome, std::string_view action);
    void validate();
    void checkTarget();

    core::Context& context_;
    core::Diagnostics& diagnostics_;
    core::Module& module_;
    const core::Options& coreOptions_;
    const Options& options_;
    const Generation& settings_;
    spirv::EmittedModule emitted_;
};

void Generator::report(const ssa::Fault& fault) {
    using enum ssa::Fault::Kind;
    switch (fault.kind) {
    case TooMuchToInline: return diagnostics_.report(emitted_.holdsResourceAt, core::diag::TooMuchToInline);
    case ChosenAtRunTime:
        return diagnostics_.report(fault.loc ? fault.loc : emitted_.holdsResourceAt,
                                   core::diag::UnresolvedResource);
    case NeverAssigned:
        return diagnostics_.report(fault.loc ? fault.loc : emitted_.holdsResourceAt,
                                   core::diag::UnassignedResource);
    case QueryCopied: return diagnostics_.report(fault.loc, core::diag::RayQueryAssigned);
    case AtomicFormat: return diagnostics_.report(fault.loc, core::diag::AtomicImageFormat);
    case SecondVariable:
        return diagnostics_.report(fault.loc, core::diag::StorageUsedTwice,
                                   spirv::pluralOf(static_cast<core::spv::StorageClass>(fault.number)));
    case Refused: return spirv::reportForeignUse(diagnostics_, module_, fault.number);
    case TooManyIds:
        return diagnostics_.report(fault.loc, core::diag::SpirvLimitPassed, "ids", core::limits::IdBound);
    }
}

void Generator::runOwnPasses() {
    std::vector<std::string_view> extensions;
    for (const core::Name* extension : module_.extensions)
        extensions.push_back(extension->text());
    ssa::Settings settings{.holdsResources = static_cast<bool>(emitted_.holdsResourceAt),
                           .hasFlattenedArrays = options_.hlsl.flattensUniformArrays,
                           .dropsAllDeadResources = module_.keepsOnlyWhatIsUsed,
                           .toleratesUnassignedResources =
                               coreOptions_.hlsl.dialect.toleratesUnassignedResources,
                           .preservesBindings = options_.preservesBindings,
                           .preservesInterface = options_.preservesInterface,
                           .askedCapabilities = module_.capabilities,
                           .askedExtensions = extensions};
    if (module_.trimsAskedCapabilities)
        settings.askedCapabilities = {};
    if (optimizes())
        settings.recipe =
            settings_.optimization == Optimization::Size ? ssa::Recipe::Size : ssa::Recipe::Speed;
    ssa::Outcome outcome = ssa::optimize(std::move(emitted_.words), settings);
    emitted_.words = std::move(outcome.words);
    if (const std::optional<core::SourceLoc> loc = outcome.unassignedUse)
        diagnostics_.report(*loc ? *loc : emitted_.holdsResourceAt, core::diag::UnassignedResourceUsed);
    for (const ssa::Fault& fault : outcome.faults)
        report(fault);
}

bool Generator::accept(const spirv::ToolOutcome& outcome, std::string_view action) {
    if (!outcome)
        return true;
    const std::string_view firstLine =
        std::string_view(outcome->message).substr(0, outcome->message.find('\n'));
    switch (outcome->cause) {
    case spirv::ToolFailure::Cause::Missing: diagnostics_.report({}, core::diag::ToolsMissing, action); break;
    case spirv::ToolFailure::Cause::TooOld:
        diagnostics_.report({}, core::diag::ToolsTooOld, action, firstLine);
        break;
    case spirv::ToolFailure::Cause::Rejected:
        diagnostics_.report(emitted_.holdsResourceAt, core::diag::InvalidModule, firstLine);
        break;
    }
    return false;
}

// Its passes do not say when they have failed to resolve a resource or have broken the module.
void Generator::runToolsPasses() {
    const auto transform = [this](spirv::Passes passes, std::string_view action) {
        return accept(
            spirv::transform(emitted_.words, coreOptions_.target, passes, options_.preservesBindings),
            action);
    };
    if (options_.preservesInterface)
        return diagnostics_.report({}, core::diag::BadOption,
                                   "SPIRV-Tools' passes cannot be told to preserve the interface");
    if (module_.allowsResourceValues && !transform(spirv::Passes::Legalization, "legalize"))
        return;
    const bool prefersSize = settings_.optimization == Optimization::Size;
    if (!optimizes() || transform(prefersSize ? spirv::Passes::Size : spirv::Passes::Performance, "optimize"))
        accept(spirv::validate(emitted_.words, coreOptions_.target), "validate");
}

// The module is no worse for a validator that does not know its instructions.
void Generator::validate() {
    const spirv::ToolOutcome outcome = spirv::validate(emitted_.words, coreOptions_.target);
    if (outcome && outcome->cause == spirv::ToolFailure::Cause::TooOld)
        diagnostics_.report({}, core::diag::NotValidated,
                            std::string_view(outcome->message).substr(0, outcome->message.find('\n')));
    else
        accept(outcome, "validate");
}

void Generator::checkTarget() {
    for (const auto& [name, loc] : emitted_.shortfalls.extensions) {
        std::vector<uint32_t> encoded;
        spirv::appendString(encoded, name);
        if (declares(emitted_.words, core::spv::Op::Extension, encoded))
            diagnostics_.report(loc, core::diag::ExtensionNotAllowed, name);
    }
    for (const auto& [capability, feature, minor, loc] : emitted_.shortfalls.versions)
        if (capability == core::spv::Capability::Absent ||
            declares(emitted_.words, core::spv::Op::Capability, {spirv::word(capability)}))
            return diagnostics_.report(loc, core::diag::TargetTooOld, feature, minor,
                                       coreOptions_.target.spirvMinor);
}

std::vector<uint32_t> Generator::run() {
    const bool legalizes = module_.allowsResourceValues && settings_.optimization == Optimization::Default;
    const bool runsOwnPasses = (legalizes || optimizes()) && options_.optimizer == Optimizer::Shale;
    const bool hasLines =
        settings_.debugInfo != DebugInfo::Stripped && settings_.debugInfo != DebugInfo::Names;
    const std::vector<std::string> processes =
        hasLines ? describeProcesses(options_, coreOptions_.target) : std::vector<std::string>();
    core::propagatePrecise(context_, module_);
    emitted_ =
        spirv::glslangToSpv(context_, module_, coreOptions_,
                            runsOwnPasses ? spirv::Audience::Optimizer : spirv::Audience::Anyone, processes);
    if (runsOwnPasses && !diagnostics_.hasErrors())
        runOwnPasses();
    if (!diagnostics_.hasErrors())
        checkTarget();
    if (diagnostics_.hasErrors())
        return {};
    if ((legalizes || optimizes()) && !runsOwnPasses)
        runToolsPasses();
    else if (settings_.validates)
        validate();
    if (!options_.spirvToolsPasses.empty() && !diagnostics_.hasErrors() &&
        accept(spirv::transform(emitted_.words, coreOptions_.target, spirv::Passes::Listed,
                                options_.preservesBindings, options_.spirvToolsPasses),
               "optimize"))
        validate();
    return std::move(emitted_.words);
}

} // namespace

std::vector<uint32_t> generateWords(core::Context& context, core::Module& module, core::Options coreOptions,
                                    const Options& options, const Generation& settings) {
    coreOptions.debugInfo = static_cast<core::DebugInfo>(settings.debugInfo);
    coreOptions.embedsSource &= settings.embedsSource;
    return Generator(context, module, coreOptions, options, settings).run();
}

} // namespace shale::pipeline
