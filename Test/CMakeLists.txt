include(GoogleTest)
find_package(Threads REQUIRED)

if(TARGET GTest::gtest_main)
    file(GLOB sources CONFIGURE_DEPENDS "unit/*.cpp")
    add_executable(shale-unit-tests ${sources} fuzz/Mutator.cpp)
    shale_configure_target(shale-unit-tests)
    shale_unite_folders(shale-unit-tests ${sources})
    shale_link_layers(shale-unit-tests)
    target_include_directories(shale-unit-tests PRIVATE "${PROJECT_SOURCE_DIR}/Library/include")
    target_link_libraries(shale-unit-tests PRIVATE GTest::gtest_main Threads::Threads)
    gtest_discover_tests(shale-unit-tests DISCOVERY_MODE PRE_TEST TEST_PREFIX unit/)
else()
    message(WARNING "GoogleTest is missing, so the unit tests are left out.")
endif()

file(GLOB features LIST_DIRECTORIES true CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "baseline/*/*")
foreach(feature IN LISTS features)
    add_test(NAME ${feature} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
             COMMAND Python3::Interpreter run_baselines.py --build "${CMAKE_BINARY_DIR}"
                     --compiler $<TARGET_FILE:glslang-standalone> ${feature})
endforeach()
add_test(NAME comparison/glslang COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/comparison/compare.py"
                                         --compiler $<TARGET_FILE:glslang-standalone>)
set_tests_properties(comparison/glslang PROPERTIES SKIP_RETURN_CODE 77)
add_subdirectory(execution)
add_subdirectory(fuzz)
add_subdirectory(benchmarks)

# Adds a test for each named class of a Python unittest file.
function(shale_add_python_tests folder module)
    foreach(class IN LISTS ARGN)
        string(TOLOWER "${folder}/${class}" name)
        add_test(NAME ${name} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/${folder}"
                 COMMAND Python3::Interpreter -B -m unittest ${module}.${class})
        set_tests_properties(${name} PROPERTIES
            ENVIRONMENT "SHALE_BUILD=${CMAKE_BINARY_DIR};SHALE_COMMAND=$<TARGET_FILE:glslang-standalone>;SHALE_GRAMMAR=${SHALE_SPIRV_GRAMMAR_DIR}"
            SKIP_REGULAR_EXPRESSION "OK \\(skipped=")
    endforeach()
endfunction()

shale_add_python_tests(tools test_scripts UpdateSources CheckIncludes BaselineHarness)
shale_add_python_tests(extensions test_extensions Uses Page)
if(UNIX)
    shale_add_python_tests(command test_commands Streams Outputs Messages Batch)
    shale_add_python_tests(command test_glslc Glslc)
    shale_add_python_tests(command test_dxc Dxc)
    shale_add_python_tests(docs test_docs Examples Pages)
endif()
if(SHALE_INSTALL AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    shale_add_python_tests(package test_package Installed Archives Fetched RealGlslang Shaderc RealShaderc Example)
    set_tests_properties(package/fetched PROPERTIES COST 1000)
endif()
