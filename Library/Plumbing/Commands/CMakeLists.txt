# What the command and the language server share. It is no part of the library.

file(GLOB sources CONFIGURE_DEPENDS "*.cpp")
add_library(shale_commands OBJECT ${sources})
shale_configure_target(shale_commands)
shale_unite_folders(shale_commands ${sources})
target_include_directories(shale_commands PUBLIC "${PROJECT_SOURCE_DIR}/Library/include")

# Keeps the macros of windows.h from the other files.
if(WIN32)
    set_source_files_properties(System.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
