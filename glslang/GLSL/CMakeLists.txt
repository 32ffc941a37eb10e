set(output "${SHALE_GENERATED_DIR}/glslang/GLSL")
file(MAKE_DIRECTORY "${output}")
find_package(BISON 3.8 REQUIRED)
bison_target(GlslGrammar Parser/grammar.y "${output}/Grammar.cpp" DEFINES_FILE "${output}/Grammar.h"
             COMPILE_FLAGS "-Wall -Wno-precedence -Werror")

# In order: a file may use the names that earlier ones declare.
set(sources Extensions Features Keywords Types Layouts Variables State Math Invocations Textures RayTracing Cooperative)
list(TRANSFORM sources REPLACE "(.+)" "Tables/\\1.def")
shale_generate_tables(tables NAMESPACE glsl OUTPUT glslang/GLSL/Tables SOURCES ${sources})

shale_add_layer(glsl GENERATED ${tables} ${BISON_GlslGrammar_OUTPUTS} USES sema preprocessor)
