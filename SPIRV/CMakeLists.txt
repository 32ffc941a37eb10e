shale_add_layer(spirv USES ast)

set_property(SOURCE Tools/Tools.cpp PROPERTY COMPILE_DEFINITIONS SHALE_HAS_SPIRV_TOOLS=$<BOOL:${ENABLE_OPT}>)
if(ENABLE_OPT)
    target_link_libraries(shale_spirv PRIVATE SPIRV-Tools-opt)
endif()
