shale_generate_tables(tables NAMESPACE hlsl OUTPUT hlsl/Tables SOURCES
    Tables/Conditions.def Tables/Keywords.def Tables/Types.def Tables/Attributes.def Tables/Semantics.def
    Tables/Math.def Tables/Synchronization.def Tables/Textures.def Tables/Buffers.def Tables/RayTracing.def
    Tables/Stages.def)
shale_add_layer(hlsl GENERATED ${tables} USES sema preprocessor)
