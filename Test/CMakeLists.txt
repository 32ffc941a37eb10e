include(GoogleTest)
find_package(Threads REQUIRED)

if(TARGET GTest::gtest_main)
    file(GLOB sources CONFIGURE_DEPENDS "unit/*.cpp")
    add_executable(shale-unit-tests ${sources})
    shale_configure_target(shale-unit-tests)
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
add_subdirectory(execution)
