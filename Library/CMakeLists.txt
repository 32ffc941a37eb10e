shale_add_layer(library USES link spirv)
target_include_directories(shale_library PUBLIC include)
target_compile_definitions(shale_library PRIVATE SHALE_VERSION="${PROJECT_VERSION}" SHALE_BUILDING
                           $<$<BOOL:${BUILD_SHARED_LIBS}>:SHALE_SHARED>)
