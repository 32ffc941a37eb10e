// libshaderc's C++ interface: owners for the handles of shaderc.h, which documents each call. It needs C++11.
#pragma once

#include "shaderc.h"

#include <memory>
#include <string>
#include <vector>

namespace shaderc {
namespace detail {

struct Release {
    void operator()(shaderc_compiler_t handle) const { shaderc_compiler_release(handle); }
    void operator()(shaderc_compile_options_t handle) const { shaderc_compile_options_release(handle); }
    void operator()(shaderc_compilation_result_t handle) const { shaderc_result_release(handle); }
};

} // namespace detail

// A range of words or characters. One that was made empty, or moved from, has the status null_result_object.
template <typename Element>
class CompilationResult {
public:
    using element_type = Element;
    using const_iterator = const Element*;

    CompilationResult() {}
    explicit CompilationResult(shaderc_compilation_result_t result) : result_(result) {}

    shaderc_compilation_status GetCompilationStatus() const {
        return result_ ? shaderc_result_get_compilation_status(result_.get())
                       : shaderc_compilation_status_null_result_object;
    }
    std::string GetErrorMessage() const {
        return result_ ? shaderc_result_get_error_message(result_.get()) : "";
    }
    size_t GetNumErrors() const { return result_ ? shaderc_result_get_num_errors(result_.get()) : 0; }
    size_t GetNumWarnings() const { return result_ ? shaderc_result_get_num_warnings(result_.get()) : 0; }

    const_iterator begin() const {
        return result_ ? reinterpret_cast<const_iterator>(shaderc_result_get_bytes(result_.get())) : nullptr;
    }
    const_iterator end() const {
        return result_ ? begin() + shaderc_result_get_length(result_.get()) / sizeof(Element) : nullptr;
    }
    const_iterator cbegin() const { return begin(); }
    const_iterator cend() const { return end(); }

private:
    std::unique_ptr<shaderc_compilation_result, detail::Release> result_;
};

using SpvCompilationResult = CompilationResult<uint32_t>;
using AssemblyCompilationResult = CompilationResult<char>;
using PreprocessedSourceCompilationResult = CompilationResult<char>;

// Copies share the includer.
class CompileOptions {
public:
    class IncluderInterface {
    public:
        virtual shaderc_include_result* GetInclude(const char* header, shaderc_include_type type,
                                                   const char* includer, size_t depth) = 0;
        virtual void ReleaseInclude(shaderc_include_result* result) = 0;
        virtual ~IncluderInterface() = default;
    };

    CompileOptions() : options_(shaderc_compile_options_initialize()) {}
    CompileOptions(const CompileOptions& other)
        : options_(shaderc_compile_options_clone(other.get())), includer_(other.includer_) {}
    CompileOptions(CompileOptions&&) = default;

    void SetIncluder(std::unique_ptr<IncluderInterface>&& includer) {
        includer_ = std::move(includer);
        shaderc_compile_options_set_include_callbacks(get(), include, release, includer_.get());
    }

    void AddMacroDefinition(const char* name, size_t nameLength, const char* value, size_t valueLength) {
        shaderc_compile_options_add_macro_definition(get(), name, nameLength, value, valueLength);
    }
    void AddMacroDefinition(const std::string& name, const std::string& value) {
        AddMacroDefinition(name.data(), name.size(), value.data(), value.size());
    }
    void AddMacroDefinition(const std::string& name) { AddMacroDefinition(name, std::string()); }
    void SetSourceLanguage(shaderc_source_language language) {
        shaderc_compile_options_set_source_language(get(), language);
    }
    void SetForcedVersionProfile(int version, shaderc_profile profile) {
        shaderc_compile_options_set_forced_version_profile(get(), version, profile);
    }
    void SetLimit(shaderc_limit limit, int value) { shaderc_compile_options_set_limit(get(), limit, value); }
    void SetVulkanRulesRelaxed(bool on) { shaderc_compile_options_set_vulkan_rules_relaxed(get(), on); }
    void SetHlsl16BitTypes(bool on) { shaderc_compile_options_set_hlsl_16bit_types(get(), on); }

    void SetSuppressWarnings() { shaderc_compile_options_set_suppress_warnings(get()); }
    void SetWarningsAsErrors() { shaderc_compile_options_set_warnings_as_errors(get()); }

    void SetTargetEnvironment(shaderc_target_env target, uint32_t version) {
        shaderc_compile_options_set_target_env(get(), target, version);
    }
    void SetTargetSpirv(shaderc_spirv_version version) {
        shaderc_compile_options_set_target_spirv(get(), version);
    }
    void SetGenerateDebugInfo() { shaderc_compile_options_set_generate_debug_info(get()); }
    void SetOptimizationLevel(shaderc_optimization_level level) {
        shaderc_compile_options_set_optimization_level(get(), level);
    }
    void SetPreserveBindings(bool on) { shaderc_compile_options_set_preserve_bindings(get(), on); }
    void SetMaxIdBound(uint32_t bound) { shaderc_compile_options_set_max_id_bound(get(), bound); }
    void SetAutoSampledTextures(bool on) {
        shaderc_compile_options_set_auto_combined_image_sampler(get(), on);
    }
    void SetHlslOffsets(bool on) { shaderc_compile_options_set_hlsl_offsets(get(), on); }
    void SetHlslFunctionality1(bool on) { shaderc_compile_options_set_hlsl_functionality1(get(), on); }
    void SetInvertY(bool on) { shaderc_compile_options_set_invert_y(get(), on); }
    void SetNanClamp(bool on) { shaderc_compile_options_set_nan_clamp(get(), on); }

    void SetAutoBindUniforms(bool on) { shaderc_compile_options_set_auto_bind_uniforms(get(), on); }
    void SetAutoMapLocations(bool on) { shaderc_compile_options_set_auto_map_locations(get(), on); }
    void SetHlslIoMapping(bool on) { shaderc_compile_options_set_hlsl_io_mapping(get(), on); }
    void SetBindingBase(shaderc_uniform_kind kind, uint32_t base) {
        shaderc_compile_options_set_binding_base(get(), kind, base);
    }
    void SetBindingBaseForStage(shaderc_shader_kind stage, shaderc_uniform_kind kind, uint32_t base) {
        shaderc_compile_options_set_binding_base_for_stage(get(), stage, kind, base);
    }
    void SetHlslRegisterSetAndBinding(const std::string& name, const std::string& set,
                                      const std::string& binding) {
        shaderc_compile_options_set_hlsl_register_set_and_binding(get(), name.c_str(), set.c_str(),
                                                                  binding.c_str());
    }
    void SetHlslRegisterSetAndBindingForStage(shaderc_shader_kind stage, const std::string& name,
                                              const std::string& set, const std::string& binding) {
        shaderc_compile_options_set_hlsl_register_set_and_binding_for_stage(get(), stage, name.c_str(),
                                                                            set.c_str(), binding.c_str());
    }

private:
    friend class Compiler;

    static shaderc_include_result* include(void* self, const char* header, int type, const char* includer,
                                           size_t depth) {
        return static_cast<IncluderInterface*>(self)->GetInclude(
            header, static_cast<shaderc_include_type>(type), includer, depth);
    }
    static void release(void* self, shaderc_include_result* result) {
        static_cast<IncluderInterface*>(self)->ReleaseInclude(result);
    }

    shaderc_compile_options_t get() const { return options_.get(); }

    std::unique_ptr<shaderc_compile_options, detail::Release> options_;
    std::shared_ptr<IncluderInterface> includer_;
};

// Each call takes the source as a pointer and a length, or as a string. Despite their names, they compile
// HLSL too.
class Compiler {
public:
    Compiler() : compiler_(shaderc_compiler_initialize()) {}

    bool IsValid() const { return compiler_ != nullptr; }

    SpvCompilationResult CompileGlslToSpv(const char* text, size_t length, shaderc_shader_kind kind,
                                          const char* name, const char* entryPoint,
                                          const CompileOptions& options) const {
        return SpvCompilationResult(
            shaderc_compile_into_spv(compiler_.get(), text, length, kind, name, entryPoint, options.get()));
    }
    SpvCompilationResult CompileGlslToSpv(const char* text, size_t length, shaderc_shader_kind kind,
                                          const char* name,
                                          const CompileOptions& options = CompileOptions()) const {
        return CompileGlslToSpv(text, length, kind, name, "main", options);
    }
    SpvCompilationResult CompileGlslToSpv(const std::string& text, shaderc_shader_kind kind, const char* name,
                                          const char* entryPoint, const CompileOptions& options) const {
        return CompileGlslToSpv(text.data(), text.size(), kind, name, entryPoint, options);
    }
    SpvCompilationResult CompileGlslToSpv(const std::string& text, shaderc_shader_kind kind, const char* name,
                                          const CompileOptions& options = CompileOptions()) const {
        return CompileGlslToSpv(text, kind, name, "main", options);
    }

    AssemblyCompilationResult CompileGlslToSpvAssembly(const char* text, size_t length,
                                                       shaderc_shader_kind kind, const char* name,
                                                       const char* entryPoint,
                                                       const CompileOptions& options) const {
        return AssemblyCompilationResult(shaderc_compile_into_spv_assembly(
            compiler_.get(), text, length, kind, name, entryPoint, options.get()));
    }
    AssemblyCompilationResult CompileGlslToSpvAssembly(const char* text, size_t length,
                                                       shaderc_shader_kind kind, const char* name,
                                                       const CompileOptions& options) const {
        return CompileGlslToSpvAssembly(text, length, kind, name, "main", options);
    }
    AssemblyCompilationResult CompileGlslToSpvAssembly(const std::string& text, shaderc_shader_kind kind,
                                                       const char* name, const char* entryPoint,
                                                       const CompileOptions& options) const {
        return CompileGlslToSpvAssembly(text.data(), text.size(), kind, name, entryPoint, options);
    }
    AssemblyCompilationResult CompileGlslToSpvAssembly(const std::string& text, shaderc_shader_kind kind,
                                                       const char* name,
                                                       const CompileOptions& options) const {
        return CompileGlslToSpvAssembly(text, kind, name, "main", options);
    }

    PreprocessedSourceCompilationResult PreprocessGlsl(const char* text, size_t length,
                                                       shaderc_shader_kind kind, const char* name,
                                                       const CompileOptions& options) const {
        return PreprocessedSourceCompilationResult(shaderc_compile_into_preprocessed_text(
            compiler_.get(), text, length, kind, name, "main", options.get()));
    }
    PreprocessedSourceCompilationResult PreprocessGlsl(const std::string& text, shaderc_shader_kind kind,
                                                       const char* name,
                                                       const CompileOptions& options) const {
        return PreprocessGlsl(text.data(), text.size(), kind, name, options);
    }

    SpvCompilationResult AssembleToSpv(const char* text, size_t length,
                                       const CompileOptions& options = CompileOptions()) const {
        return SpvCompilationResult(shaderc_assemble_into_spv(compiler_.get(), text, length, options.get()));
    }
    SpvCompilationResult AssembleToSpv(const std::string& text,
                                       const CompileOptions& options = CompileOptions()) const {
        return AssembleToSpv(text.data(), text.size(), options);
    }

private:
    std::unique_ptr<shaderc_compiler, detail::Release> compiler_;
};

} // namespace shaderc
