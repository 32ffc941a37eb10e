# shale_add_shaders(TARGET SOURCES files... [EMBED] [OUTPUT_DIRECTORY dir] [TARGET_ENV env]
#                   [DEFINES macros...] [INCLUDE_DIRECTORIES dirs...] [OPTIONS flags...])
#
# Compiles each source to OUTPUT_DIRECTORY/NAME.spv before TARGET is built, and makes TARGET if there is none.
# With EMBED the output is NAME.h, which TARGET can include; the array in blur.frag.h is blur_frag.
# Each shader is a command of its own with a depfile, so the build tool can cache and distribute them.

cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

function(shale_add_shaders target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "EMBED" "OUTPUT_DIRECTORY;TARGET_ENV" "SOURCES;DEFINES;INCLUDE_DIRECTORIES;OPTIONS")
    if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
        message(FATAL_ERROR "Usage: shale_add_shaders(TARGET SOURCES files... [options])")
    endif()
    if(NOT arg_OUTPUT_DIRECTORY)
        set(arg_OUTPUT_DIRECTORY "${target}-shaders")
    endif()
    if(NOT arg_TARGET_ENV)
        set(arg_TARGET_ENV vulkan1.0)
    endif()
    cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIRECTORY BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

    list(TRANSFORM arg_DEFINES PREPEND -D OUTPUT_VARIABLE flags)
    foreach(directory IN LISTS arg_INCLUDE_DIRECTORIES)
        cmake_path(ABSOLUTE_PATH directory)
        list(APPEND flags "-I${directory}")
    endforeach()

    set(outputs)
    foreach(source IN LISTS arg_SOURCES)
        cmake_path(ABSOLUTE_PATH source)
        cmake_path(GET source FILENAME name)
        set(output "${arg_OUTPUT_DIRECTORY}/${name}.spv")
        set(format)
        if(arg_EMBED)
            set(output "${arg_OUTPUT_DIRECTORY}/${name}.h")
            string(MAKE_C_IDENTIFIER "${name}" variable)
            set(format --vn ${variable})
        endif()
        if(output IN_LIST outputs)
            message(FATAL_ERROR "shale_add_shaders: two sources are named ${name}")
        endif()
        add_custom_command(
            OUTPUT "${output}"
            COMMAND "${CMAKE_COMMAND}" -E make_directory "${arg_OUTPUT_DIRECTORY}"
            COMMAND Shale::compiler --quiet --target-env ${arg_TARGET_ENV} ${flags} ${arg_OPTIONS} ${format}
                    --depfile "${output}.d" -o "${output}" "${source}"
            DEPENDS "${source}" Shale::compiler
            DEPFILE "${output}.d"
            COMMENT "Compiling shader ${name}"
            VERBATIM)
        list(APPEND outputs "${output}")
    endforeach()

    if(NOT TARGET ${target})
        add_custom_target(${target} ALL DEPENDS ${outputs})
    else()
        target_sources(${target} PRIVATE ${outputs})
        if(arg_EMBED)
            target_include_directories(${target} PRIVATE "${arg_OUTPUT_DIRECTORY}")
        endif()
    endif()
endfunction()

cmake_policy(POP)
