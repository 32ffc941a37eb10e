# Takes each dependency from the enclosing project, from a checkout in this folder, or from the system.
# update_sources.py makes the checkouts.

set(SHALE_SPIRV_SUPPLEMENT "${CMAKE_CURRENT_SOURCE_DIR}/spirv-supplement.txt" PARENT_SCOPE)
# Headers and data serve any target, so a cross build takes the host's too.
set(hostIncludes /usr/local/include /usr/include)
set(headers "${CMAKE_CURRENT_SOURCE_DIR}/spirv-headers")
find_path(SHALE_SPIRV_GRAMMAR_DIR spirv.core.grammar.json
          HINTS "${headers}/include" "${SPIRV-Headers_SOURCE_DIR}/include"
          PATHS ${hostIncludes} PATH_SUFFIXES spirv/unified1 NO_CMAKE_FIND_ROOT_PATH REQUIRED)

# shale_use_headers(VARIABLE HEADER CHECKOUT [SUFFIXES...]) finds the folder of headers that holds HEADER. It is copied
# beside the generated ones, so that a cross compiler sees it without the rest of the host's /usr/include.
function(shale_use_headers variable header checkout)
    find_path(${variable} ${header} HINTS "${CMAKE_CURRENT_SOURCE_DIR}/${checkout}" PATHS ${hostIncludes}
              PATH_SUFFIXES ${ARGN} NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    cmake_path(GET header PARENT_PATH folder)
    file(REAL_PATH "${${variable}}/${folder}" source)
    file(COPY "${source}/" DESTINATION "${SHALE_GENERATED_DIR}/${folder}" NO_SOURCE_PERMISSIONS)
endfunction()

shale_use_headers(SHALE_FAST_FLOAT_DIR fast_float/fast_float.h fast_float/include)
shale_use_headers(SHALE_JSON_DIR nlohmann/json.hpp json/include)
shale_use_headers(SHALE_UTFCPP_DIR utf8/unchecked.h utfcpp/source utf8cpp)

# Dependencies are static and are built as their own projects choose.
set(BUILD_SHARED_LIBS OFF)
unset(CMAKE_CXX_STANDARD)

if(ENABLE_OPT AND NOT TARGET SPIRV-Tools-opt)
    if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/spirv-tools/CMakeLists.txt")
        set(SPIRV-Headers_SOURCE_DIR "${headers}")
        set(SPIRV_SKIP_EXECUTABLES ON CACHE BOOL "")
        set(SPIRV_SKIP_TESTS ON CACHE BOOL "")
        set(SPIRV_WERROR OFF CACHE BOOL "")
        add_subdirectory(spirv-tools EXCLUDE_FROM_ALL SYSTEM)
    else()
        find_package(SPIRV-Tools-opt CONFIG GLOBAL)
        if(NOT SPIRV-Tools-opt_FOUND)
            message(FATAL_ERROR "SPIRV-Tools is missing. Install it, run External/update_sources.py, "
                                "or configure with -DENABLE_OPT=OFF.")
        endif()
    endif()
endif()

set(SHALE_GOOGLETEST_SOURCE "" CACHE PATH "GoogleTest's source, for a target that the system has no library for")
if(SHALE_TESTS AND NOT TARGET GTest::gtest_main)
    set(googletest "${CMAKE_CURRENT_SOURCE_DIR}/googletest")
    if(NOT EXISTS "${googletest}/CMakeLists.txt" AND SHALE_GOOGLETEST_SOURCE)
        set(googletest "${SHALE_GOOGLETEST_SOURCE}")
    endif()
    if(EXISTS "${googletest}/CMakeLists.txt")
        set(gtest_disable_pthreads "${EMSCRIPTEN}" CACHE BOOL "")
        set(gtest_force_shared_crt ON CACHE BOOL "")
        set(INSTALL_GTEST OFF CACHE BOOL "")
        set(BUILD_GMOCK OFF CACHE BOOL "")
        add_subdirectory("${googletest}" googletest EXCLUDE_FROM_ALL SYSTEM)
    else()
        find_package(GTest CONFIG GLOBAL)
    endif()
endif()
