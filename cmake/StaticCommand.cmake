# Links a program statically where that is possible: loading shared runtimes takes longer than compiling a shader.

include(CheckCXXSourceCompiles)

function(shale_link_statically target)
    if(ENABLE_OPT)
        get_target_property(toolsType SPIRV-Tools-opt TYPE)
    endif()
    if(toolsType STREQUAL "SHARED_LIBRARY" OR CMAKE_CXX_FLAGS MATCHES "-fsanitize" OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
        return()
    endif()
    set(probe "#include <thread>\nint main() { std::thread([] {}).join(); }")
    set(CMAKE_REQUIRED_LINK_OPTIONS -static)
    check_cxx_source_compiles("${probe}" SHALE_CAN_LINK_STATICALLY)
    if(NOT SHALE_CAN_LINK_STATICALLY)
        return()
    endif()
    set(options -static LINKER:--gc-sections)

    # Not every linker can add to its default script.
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ToolsAside.ld")
    list(APPEND CMAKE_REQUIRED_LINK_OPTIONS "LINKER:-T,${script}")
    check_cxx_source_compiles("${probe}" SHALE_CAN_SET_TOOLS_ASIDE)
    if(SHALE_CAN_SET_TOOLS_ASIDE)
        list(APPEND options "LINKER:-T,${script}")
        set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${script}")
    endif()
    target_link_options(${target} PRIVATE "$<$<NOT:$<CONFIG:Debug>>:${options}>")
endfunction()
