# Links a program statically where that is possible: loading shared runtimes takes longer than compiling a shader.

include(CheckCXXSourceCompiles)

function(shale_link_statically target)
    if(ENABLE_OPT)
        get_target_property(toolsType SPIRV-Tools-opt TYPE)
    endif()
    if(toolsType STREQUAL "SHARED_LIBRARY" OR CMAKE_CXX_FLAGS MATCHES "-fsanitize" OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
        return()
    endif()
    set(CMAKE_REQUIRED_LINK_OPTIONS -static)
    check_cxx_source_compiles("#include <thread>\nint main() { std::thread([] {}).join(); }" SHALE_CAN_LINK_STATICALLY)
    if(SHALE_CAN_LINK_STATICALLY)
        target_link_options(${target} PRIVATE "$<$<NOT:$<CONFIG:Debug>>:-static;LINKER:--gc-sections>")
    endif()
endfunction()
