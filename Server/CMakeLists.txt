# The language server. Like the command, it holds the layers itself.

find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS "*.cpp")
add_executable(shale-lsp ${sources})
shale_configure_target(shale-lsp)
shale_unite_folders(shale-lsp ${sources})
shale_link_layers(shale-lsp)
target_link_libraries(shale-lsp PRIVATE shale_commands Threads::Threads)
set_target_properties(shale-lsp PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

if(SHALE_STATIC_COMMAND)
    include(../cmake/StaticCommand.cmake)
    shale_link_statically(shale-lsp)
endif()
