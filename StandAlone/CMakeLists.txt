# One program with several names. It never uses a shared libglslang, so that it starts without loading a library.

find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS "*.cpp")
add_executable(glslang-standalone ${sources})
shale_configure_target(glslang-standalone)
shale_unite_folders(glslang-standalone ${sources})
if(BUILD_SHARED_LIBS)
    shale_link_layers(glslang-standalone)
else()
    target_link_libraries(glslang-standalone PRIVATE glslang)
endif()
target_link_libraries(glslang-standalone PRIVATE shale_commands Threads::Threads)
set_target_properties(glslang-standalone PROPERTIES
    OUTPUT_NAME glslangValidator
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
add_executable(glslang::glslang-standalone ALIAS glslang-standalone)
add_executable(Shale::compiler ALIAS glslang-standalone)

if(SHALE_STATIC_COMMAND)
    include(../cmake/StaticCommand.cmake)
    shale_link_statically(glslang-standalone)
endif()

if(MINGW)
    target_link_options(glslang-standalone PRIVATE -municode)
elseif(EMSCRIPTEN)
    target_link_options(glslang-standalone PRIVATE ${SHALE_NODE_PROGRAM})
endif()

set(link create_symlink)
if(WIN32 OR EMSCRIPTEN)
    set(link copy)
endif()
set(aliases glslang glslc shale-dxc)
if(SHALE_INSTALL_AS_DXC)
    list(APPEND aliases dxc)
endif()
set(SHALE_COMMAND_ALIASES ${aliases} PARENT_SCOPE)
foreach(name IN LISTS aliases)
    set(file "${name}${CMAKE_EXECUTABLE_SUFFIX}")
    add_custom_command(TARGET glslang-standalone POST_BUILD
        COMMAND "${CMAKE_COMMAND}" -E chdir "$<TARGET_FILE_DIR:glslang-standalone>"
                "${CMAKE_COMMAND}" -E ${link} "$<TARGET_FILE_NAME:glslang-standalone>" "${file}"
        VERBATIM)
endforeach()

# How to run the command, one word on each line, for Test/platforms/compare_modules.py.
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CONFIGURATION_TYPES)
    string(JOIN "\n" words ${CMAKE_CROSSCOMPILING_EMULATOR} "$<TARGET_FILE:glslang-standalone>")
    file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/command.txt" CONTENT "${words}\n")
endif()
