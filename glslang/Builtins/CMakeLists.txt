shale_add_layer(builtins USES ast)

# shale_generate_tables(VARIABLE NAMESPACE name OUTPUT path SOURCES files...) sets VARIABLE to the generated files.
function(shale_generate_tables variable)
    cmake_parse_arguments(PARSE_ARGV 1 tables "" "NAMESPACE;OUTPUT" "SOURCES")
    set(here "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
    file(GLOB scripts "${here}/*.py" "${here}/../Support/*.py")
    set(stem "${SHALE_GENERATED_DIR}/${tables_OUTPUT}")
    add_custom_command(
        OUTPUT "${stem}.cpp"
        BYPRODUCTS "${stem}.h"
        COMMAND "${CMAKE_COMMAND}" -E env "PYTHONPATH=${here}/../Support" "${Python3_EXECUTABLE}" -B
                "${here}/generate_tables.py" --grammar "${SHALE_SPIRV_GRAMMAR_DIR}"
                --supplement "${SHALE_SPIRV_SUPPLEMENT}" --namespace ${tables_NAMESPACE}
                --root "${SHALE_GENERATED_DIR}" --output ${tables_OUTPUT} ${tables_SOURCES}
        DEPENDS ${scripts} ${tables_SOURCES} "${SHALE_SPIRV_SUPPLEMENT}"
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
        COMMENT "Generating ${tables_OUTPUT}"
        VERBATIM)
    set(${variable} "${stem}.cpp" "${stem}.h" PARENT_SCOPE)
endfunction()
