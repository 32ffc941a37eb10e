find_package(Vulkan QUIET)
if(NOT Vulkan_FOUND)
    message(WARNING "Vulkan's loader and headers are missing, so the execution tests are left out.")
    return()
endif()

add_executable(shale-execute Device.cpp Execute.cpp Scene.cpp)
shale_configure_target(shale-execute)
target_link_libraries(shale-execute PRIVATE Vulkan::Vulkan)

set(run Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/run_execution.py"
        --compiler $<TARGET_FILE:glslang-standalone> --executor $<TARGET_FILE:shale-execute>)
if(NOT ENABLE_OPT)
    list(APPEND run --without-tools)
endif()
add_test(NAME execution/written COMMAND ${run})
add_test(NAME execution/generated COMMAND ${run} --count 40)
set_tests_properties(execution/written execution/generated PROPERTIES SKIP_RETURN_CODE 77)
