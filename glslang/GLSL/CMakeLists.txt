set(output "${SHALE_GENERATED_DIR}/glslang/GLSL")
file(MAKE_DIRECTORY "${output}")
find_package(BISON 3.8 REQUIRED)
add_custom_command(OUTPUT "${output}/Grammar.h" "${output}/Actions.h"
    COMMAND "${BISON_EXECUTABLE}" -Wall -Wno-precedence -Werror "--header=${output}/Grammar.h"
            -o "${output}/Actions.h" "${CMAKE_CURRENT_SOURCE_DIR}/Parser/grammar.y"
    DEPENDS Parser/grammar.y Parser/Skeleton.m4
    VERBATIM)

# In order: a file may use the names that earlier ones declare.
set(sources Extensions Features Keywords Types Layouts Variables State Math Invocations Textures RayTracing Cooperative)
list(TRANSFORM sources REPLACE "(.+)" "Tables/\\1.def")
shale_generate_tables(tables NAMESPACE glsl OUTPUT glslang/GLSL/Tables SOURCES ${sources})

shale_add_layer(glsl GENERATED ${tables} "${output}/Grammar.h" "${output}/Actions.h" USES sema preprocessor)
