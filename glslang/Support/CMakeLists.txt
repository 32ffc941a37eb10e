set(output "${SHALE_GENERATED_DIR}/glslang/Support")
add_custom_command(
    OUTPUT "${output}/Spirv.h" "${output}/SpirvTables.inc"
    COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/generate_spirv.py"
            "${SHALE_SPIRV_GRAMMAR_DIR}" "${SHALE_SPIRV_SUPPLEMENT}" "${output}"
    DEPENDS generate_spirv.py spirv_grammar.py "${SHALE_SPIRV_SUPPLEMENT}"
    COMMENT "Generating SPIR-V enumerants"
    VERBATIM)

shale_add_layer(support GENERATED "${output}/Spirv.h" "${output}/SpirvTables.inc")
