# libshaderc. Each of its libraries holds all of the compiler, and none of this is in libglslang, which the real
# libshaderc can be linked with.

# shale_add_shaderc(NAME KIND) defines the target shale-NAME for the file libNAME.
function(shale_add_shaderc name kind)
    set(target shale-${name})
    add_library(${target} ${kind} Compile.cpp CompileOptions.cpp)
    shale_configure_target(${target})
    shale_link_layers(${target})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} EXPORT_NAME ${name} UNITY_BUILD ${SHALE_UNITY}
                          LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
    target_include_directories(${target}
        PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>"
        PRIVATE ../include)
    target_compile_definitions(${target} PRIVATE SHADERC_IMPLEMENTATION)
    add_library(Shale::${name} ALIAS ${target})
    set(SHALE_SHADERC_LIBRARIES ${SHALE_SHADERC_LIBRARIES} ${target} PARENT_SCOPE)
    if(kind STREQUAL "STATIC")
        return()
    endif()
    set_target_properties(${target} PROPERTIES SOVERSION 1)
    target_compile_definitions(${target} PUBLIC SHADERC_SHAREDLIB)
    target_link_libraries(${target} PRIVATE Threads::Threads)
    if(APPLE)
        target_link_options(${target} PRIVATE "LINKER:-exported_symbol,_shaderc_*")
    elseif(NOT WIN32)
        target_link_options(${target} PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/Exports.map")
    endif()
endfunction()

shale_add_shaderc(shaderc_combined STATIC)
if(NOT EMSCRIPTEN)
    shale_add_shaderc(shaderc_shared SHARED)
endif()
# The name that Debian and conda-forge give it. A link to the other would not do: ldconfig goes by the name inside.
if(UNIX AND NOT EMSCRIPTEN)
    shale_add_shaderc(shaderc SHARED)
endif()
set(SHALE_SHADERC_LIBRARIES ${SHALE_SHADERC_LIBRARIES} PARENT_SCOPE)
