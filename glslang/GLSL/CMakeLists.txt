# A source archive carries the generated parser, because bison 3.8 is not to be had everywhere.
set(output "${SHALE_GENERATED_DIR}/glslang/GLSL")
file(MAKE_DIRECTORY "${output}")
if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/Parser/Generated")
    foreach(file Grammar.h Actions.h)
        configure_file(Parser/Generated/${file} "${output}/${file}" COPYONLY)
    endforeach()
else()
    find_package(BISON 3.8 REQUIRED)
    set(bison "${BISON_EXECUTABLE}" -Wall -Wno-precedence -Werror "${CMAKE_CURRENT_SOURCE_DIR}/Parser/grammar.y")
    add_custom_command(OUTPUT "${output}/Grammar.h" "${output}/Actions.h"
        COMMAND ${bison} "--header=${output}/Grammar.h" -o "${output}/Actions.h"
        DEPENDS Parser/grammar.y Parser/Skeleton.m4
        VERBATIM)
    if(PROJECT_IS_TOP_LEVEL)
        set(archive shale-${PROJECT_VERSION}-source)
        add_custom_target(shale-source-archive
            COMMAND ${bison} --no-lines --header=Grammar.h -o Actions.h
            COMMAND git -C "${PROJECT_SOURCE_DIR}" archive --prefix=${archive}/glslang/GLSL/Parser/Generated/
                    "--add-file=${CMAKE_CURRENT_BINARY_DIR}/Grammar.h" "--add-file=${CMAKE_CURRENT_BINARY_DIR}/Actions.h"
                    --prefix=${archive}/ -o "${PROJECT_BINARY_DIR}/${archive}.tar.gz" HEAD
            VERBATIM)
    endif()
endif()

# In order: a file may use the names that earlier ones declare.
set(sources Extensions Features Keywords Types Layouts Variables State Math Invocations Textures RayTracing Cooperative)
list(TRANSFORM sources REPLACE "(.+)" "Tables/\\1.def")
shale_generate_tables(tables NAMESPACE glsl OUTPUT glslang/GLSL/Tables SOURCES ${sources})

shale_add_layer(glsl GENERATED ${tables} "${output}/Grammar.h" "${output}/Actions.h" USES sema preprocessor)
