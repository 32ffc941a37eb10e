shale_add_layer(library USES link lint spirv EXCEPT "Shaderc|Commands")
math(EXPR versionNumber "${PROJECT_VERSION_MAJOR} * 10000 + ${PROJECT_VERSION_MINOR} * 100 + ${PROJECT_VERSION_PATCH}")
target_include_directories(shale_library PUBLIC include)
target_compile_definitions(shale_library PRIVATE SHALE_BUILDING $<$<BOOL:${BUILD_SHARED_LIBS}>:SHALE_SHARED>
                           SHALE_VERSION="${PROJECT_VERSION}" SHALE_VERSION_NUMBER=${versionNumber})

# All code is in this one library. Programs spell the path of GlslangToSpv.h in three ways.
find_package(Threads REQUIRED)
add_library(glslang)
shale_link_layers(glslang)
target_link_libraries(glslang PRIVATE Threads::Threads)
target_compile_definitions(glslang INTERFACE ENABLE_HLSL $<$<BOOL:${BUILD_SHARED_LIBS}>:SHALE_SHARED>)
foreach(folder "" /glslang /glslang/SPIRV)
    target_include_directories(glslang INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include${folder}>"
                                                 "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}${folder}>")
endforeach()
if(BUILD_SHARED_LIBS AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    target_link_options(glslang PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/Exports.map")
endif()
if(SHALE_ORDERS_FUNCTIONS)
    add_custom_command(TARGET glslang POST_BUILD
        COMMAND Python3::Interpreter "${PROJECT_SOURCE_DIR}/cmake/order_functions.py" apply
                --objdump "${CMAKE_OBJDUMP}" --objcopy "${CMAKE_OBJCOPY}" "$<TARGET_FILE:glslang>"
        VERBATIM)
endif()

# The other names that build scripts ask for. They are real libraries, because link lines name their files and
# scripts set properties on their targets.
set(libraries glslang SPIRV glslang-default-resource-limits MachineIndependent GenericCodeGen OSDependent
              OGLCompiler HLSL SPVRemapper)
set(placeholder "${CMAKE_CURRENT_BINARY_DIR}/Placeholder.cpp")
file(CONFIGURE OUTPUT "${placeholder}" CONTENT "namespace shale { void placeholder() {} }\n")
foreach(name IN LISTS libraries)
    if(NOT name STREQUAL "glslang")
        if(WIN32)
            set(kind STATIC)
        endif()
        add_library(${name} ${kind} "${placeholder}")
        target_link_libraries(${name} INTERFACE glslang)
    endif()
    set_target_properties(${name} PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
    add_library(glslang::${name} ALIAS ${name})
endforeach()

# The native interface needs C++17; glslang's needs only C++11 or C.
add_library(shale INTERFACE)
target_link_libraries(shale INTERFACE glslang)
target_compile_features(shale INTERFACE cxx_std_17)
add_library(Shale::shale ALIAS shale)

add_subdirectory(Plumbing/Commands)
if(SHALE_SHADERC)
    add_subdirectory(Shaderc)
endif()

set(SHALE_SHADERC_LIBRARIES ${SHALE_SHADERC_LIBRARIES} PARENT_SCOPE)
set(SHALE_LIBRARIES ${libraries} PARENT_SCOPE)
