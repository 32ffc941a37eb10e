# A layer is one folder of the compiler, built as an object library from every .cpp file in it.

set(SHALE_GENERATED_DIR "${PROJECT_BINARY_DIR}/generated")

# order_functions.py gives the reason. Objects for link-time optimization have no sections to order.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_BUILD_TYPE MATCHES "Rel" AND CMAKE_OBJDUMP AND CMAKE_OBJCOPY
   AND NOT BUILD_SHARED_LIBS AND NOT CMAKE_INTERPROCEDURAL_OPTIMIZATION AND NOT CMAKE_CXX_FLAGS MATCHES "-flto")
    set(SHALE_ORDERS_FUNCTIONS ON)
else()
    set(SHALE_ORDERS_FUNCTIONS OFF)
endif()

# Warnings and include paths for all of Shale's own code.
function(shale_configure_target target)
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")
    target_include_directories(${target} SYSTEM PRIVATE "${SHALE_GENERATED_DIR}")
    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers
                               $<$<BOOL:${SHALE_WERROR}>:-Werror>)
    endif()
    if(SHALE_ORDERS_FUNCTIONS)
        target_compile_options(${target} PRIVATE -ffunction-sections -fdata-sections)
    endif()
    if(MSVC)
        target_compile_options(${target} PRIVATE /W3 /permissive- /utf-8 /bigobj $<$<BOOL:${SHALE_WERROR}>:/WX>
                               $<$<CXX_COMPILER_ID:MSVC>:/Zc:preprocessor>)
    elseif(MINGW)
        target_compile_options(${target} PRIVATE -Wa,-mbig-obj)
    endif()
    if(WIN32)
        target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
    endif()
    # GCC 12 sees overlapping copies in optimized std::string code where there are none (its bug 105329).
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        target_compile_options(${target} PRIVATE -Wno-restrict)
    endif()
    # Clang faults libstdc++ 12's std::stable_sort for what that calls itself.
    if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND NOT MSVC)
        target_compile_options(${target} PRIVATE -Wno-deprecated-declarations)
    endif()
endfunction()

# Compiles the sources of each folder as one unit. Most of a file's compile time goes on the standard headers, and
# the optimizer can then inline across files. Names that are private to a file must be unique in its folder.
function(shale_unite_folders target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${SHALE_UNITY} UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS ARGN)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME group)
        set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}")
    endforeach()
endfunction()

# shale_add_layer(NAME [GENERATED files...] [USES layers...] [EXCEPT "subfolder|..."]) defines the target shale_NAME.
function(shale_add_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "EXCEPT" "GENERATED;USES")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "*.cpp")
    if(layer_EXCEPT)
        list(FILTER sources EXCLUDE REGEX "/(${layer_EXCEPT})/[^/]*$")
    endif()
    add_library(shale_${name} OBJECT ${sources} ${layer_GENERATED})
    shale_configure_target(shale_${name})
    shale_unite_folders(shale_${name} ${sources})
    list(TRANSFORM layer_USES PREPEND shale_)
    target_link_libraries(shale_${name} PUBLIC ${layer_USES})
    set_property(GLOBAL APPEND PROPERTY SHALE_LAYERS shale_${name})
endfunction()

# Puts the code of every layer into an executable or a library.
function(shale_link_layers target)
    get_property(layers GLOBAL PROPERTY SHALE_LAYERS)
    foreach(layer IN LISTS layers)
        target_sources(${target} PRIVATE $<TARGET_OBJECTS:${layer}>)
    endforeach()
    if(ENABLE_OPT)
        target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:SPIRV-Tools-opt>)
    endif()
endfunction()

# Emscripten's options for a program that Node runs on the real file system. -O1 skips the slow pass over
# the linked program.
set(SHALE_NODE_PROGRAM -O1 -sNODERAWFS -sEXIT_RUNTIME -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB)
