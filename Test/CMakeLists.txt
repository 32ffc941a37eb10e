include(GoogleTest)
find_package(Threads REQUIRED)

# Tests that a cross build runs name Python by its path, since CMake would give its target to the emulator.
list(TRANSFORM CMAKE_CROSSCOMPILING_EMULATOR REPLACE ".+" "'\\0'" OUTPUT_VARIABLE emulator)
list(JOIN emulator " " emulator)
set(environment "SHALE_BUILD=${CMAKE_BINARY_DIR}" "SHALE_COMMAND=$<TARGET_FILE:glslang-standalone>"
                "SHALE_EMULATOR=${emulator}" "SHALE_GRAMMAR=${SHALE_SPIRV_GRAMMAR_DIR}")

if(TARGET GTest::gtest_main)
    file(GLOB sources CONFIGURE_DEPENDS "unit/*.cpp")
    add_executable(shale-unit-tests ${sources} fuzz/Mutator.cpp)
    shale_configure_target(shale-unit-tests)
    shale_unite_folders(shale-unit-tests ${sources})
    shale_link_layers(shale-unit-tests)
    target_include_directories(shale-unit-tests PRIVATE "${PROJECT_SOURCE_DIR}/Library/include")
    target_link_libraries(shale-unit-tests PRIVATE GTest::gtest_main Threads::Threads)
    if(EMSCRIPTEN)
        target_compile_options(shale-unit-tests PRIVATE -O0)
        target_link_options(shale-unit-tests PRIVATE ${SHALE_NODE_PROGRAM})
    endif()
    # Starting a program under an emulator takes longer than most of these tests.
    if(CMAKE_CROSSCOMPILING)
        add_test(NAME unit/all COMMAND shale-unit-tests --gtest_brief=1)
    else()
        gtest_discover_tests(shale-unit-tests DISCOVERY_MODE PRE_TEST TEST_PREFIX unit/)
    endif()
else()
    message(WARNING "GoogleTest is missing, so the unit tests are left out.")
endif()

if(ENABLE_OPT)
    add_subdirectory(passes)
endif()
file(GLOB features LIST_DIRECTORIES true CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "baseline/*/*")
foreach(feature IN LISTS features)
    add_test(NAME ${feature} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
             COMMAND "${Python3_EXECUTABLE}" run_baselines.py --build "${CMAKE_BINARY_DIR}"
                     --compiler $<TARGET_FILE:glslang-standalone> ${feature})
    set_tests_properties(${feature} PROPERTIES ENVIRONMENT "${environment}")
endforeach()

# Adds a test for each named class of a Python unittest file.
function(shale_add_python_tests folder module)
    foreach(class IN LISTS ARGN)
        string(TOLOWER "${folder}/${class}" name)
        add_test(NAME ${name} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/${folder}"
                 COMMAND "${Python3_EXECUTABLE}" -B -m unittest ${module}.${class})
        set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}"
                             SKIP_REGULAR_EXPRESSION "Ran 1 test in [0-9.]+s[\r\n]+OK \\(skipped=")
    endforeach()
endfunction()

shale_add_python_tests(command test_commands Streams Outputs Messages Batch)
shale_add_python_tests(command test_glslc Glslc)
shale_add_python_tests(command test_dxc Dxc)
if(WIN32)
    shale_add_python_tests(command test_windows Windows)
elseif(EMSCRIPTEN)
    shale_add_python_tests(web test_web Node Browser)
endif()

# The package tests need Linux and the system's own compiler. Their programs are also built here, so that they run on
# every platform and under the sanitizers.
if(SHALE_SHADERC AND NOT EMSCRIPTEN)
    enable_language(C)
    foreach(row "Consumer.cpp;glslang" "consumer.c;glslang" "shaderc_consumer.c;Shale::shaderc_shared"
                "ShadercConsumer.cpp;Shale::shaderc_shared")
        list(POP_FRONT row source)
        # This one judges the options by the disassembly.
        if(source STREQUAL "ShadercConsumer.cpp" AND NOT ENABLE_OPT)
            continue()
        endif()
        string(MAKE_C_IDENTIFIER "${source}" name)
        add_executable(${name} package/consumer/${source})
        target_link_libraries(${name} PRIVATE ${row} Threads::Threads)
        set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
        add_test(NAME consumer/${source} COMMAND ${name})
    endforeach()
endif()
if(CMAKE_CROSSCOMPILING AND WIN32)
    get_property(tests DIRECTORY PROPERTY TESTS)
    set_tests_properties(${tests} PROPERTIES FIXTURES_REQUIRED wine)
    add_test(NAME wine/start COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} --start "${CMAKE_BINARY_DIR}")
    add_test(NAME wine/stop COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} --stop "${CMAKE_BINARY_DIR}")
    set_tests_properties(wine/start PROPERTIES FIXTURES_SETUP wine)
    set_tests_properties(wine/stop PROPERTIES FIXTURES_CLEANUP wine)
endif()
if(CMAKE_CROSSCOMPILING)
    return()
endif()

shale_add_python_tests(command test_options ValidatorOptions GlslcOptions DxcOptions)
add_test(NAME comparison/glslang COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/comparison/compare.py"
                                         --compiler $<TARGET_FILE:glslang-standalone>)
set_tests_properties(comparison/glslang PROPERTIES SKIP_RETURN_CODE 77)
add_test(NAME optimize/every-baseline WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
         COMMAND "${Python3_EXECUTABLE}" run_baselines.py --build "${CMAKE_BINARY_DIR}"
                 --compiler $<TARGET_FILE:glslang-standalone> --optimized)
foreach(language glsl hlsl)
    add_test(NAME builtins/${language}
             COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/builtins/run_builtins.py" ${language}
                     --compiler $<TARGET_FILE:glslang-standalone> --grammar "${SHALE_SPIRV_GRAMMAR_DIR}")
endforeach()
if(SHALE_ORDERS_FUNCTIONS)
    add_test(NAME build/function-order COMMAND "${CMAKE_OBJDUMP}" -h $<TARGET_FILE:glslang>)
    set_tests_properties(build/function-order PROPERTIES PASS_REGULAR_EXPRESSION "\\.text\\.sorted\\.1[^ ]*glslangToSpv")
endif()
add_subdirectory(execution)
add_subdirectory(fuzz)
add_subdirectory(benchmarks)

if(TARGET shale-lsp)
    list(APPEND environment "SHALE_SERVER=$<TARGET_FILE:shale-lsp>")
    shale_add_python_tests(server test_protocol Protocol Positions)
    shale_add_python_tests(server test_features Diagnostics Hover Navigation Completion Structure)
    shale_add_python_tests(server test_projects Headers Flags)
    shale_add_python_tests(server test_neovim Neovim)
    add_test(NAME server/typing COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/server/type_baselines.py"
                                        --server $<TARGET_FILE:shale-lsp>)
endif()

shale_add_python_tests(tools test_scripts UpdateSources CheckIncludes BaselineHarness)
shale_add_python_tests(extensions test_extensions Uses Page)
if(UNIX)
    shale_add_python_tests(docs test_docs Examples Pages)
endif()
if(SHALE_INSTALL AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    shale_add_python_tests(package test_package Installed Archives Fetched RealGlslang Shaderc RealShaderc Example)
    set_tests_properties(package/fetched PROPERTIES COST 1000)
endif()
