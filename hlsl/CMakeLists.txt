shale_generate_tables(tables NAMESPACE hlsl OUTPUT hlsl/Tables SOURCES
    Tables/Conditions.def Tables/Keywords.def Tables/Types.def Tables/Attributes.def Tables/Semantics.def
    Tables/Math.def Tables/Synchronization.def Tables/Textures.def Tables/Buffers.def Tables/RayTracing.def
    Tables/Stages.def)

# The built-in headers become initializers for BuiltInHeaders.cpp.
set(initializers "")
foreach(header vk/spirv.h vk/opcode_selector.h vk/khr/cooperative_matrix.h)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "Headers/${header}")
    file(READ "Headers/${header}" text)
    string(APPEND initializers "{\"<built-in>/${header}\", R\"header(${text})header\"},\n")
endforeach()
file(CONFIGURE OUTPUT "${SHALE_GENERATED_DIR}/hlsl/Headers.inc" CONTENT "@initializers@" @ONLY)

shale_add_layer(hlsl GENERATED ${tables} USES sema preprocessor)
