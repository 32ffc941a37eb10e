# Takes each dependency from the enclosing project, from a checkout in this folder, or from the system.
# update_sources.py makes the checkouts.

set(SHALE_SPIRV_SUPPLEMENT "${CMAKE_CURRENT_SOURCE_DIR}/spirv-supplement.txt" PARENT_SCOPE)
set(headers "${CMAKE_CURRENT_SOURCE_DIR}/spirv-headers")
find_path(SHALE_SPIRV_GRAMMAR_DIR spirv.core.grammar.json
          HINTS "${headers}/include" "${SPIRV-Headers_SOURCE_DIR}/include"
          PATH_SUFFIXES spirv/unified1 NO_CMAKE_FIND_ROOT_PATH REQUIRED)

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

if(SHALE_TESTS AND NOT TARGET GTest::gtest_main)
    if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/googletest/CMakeLists.txt")
        set(INSTALL_GTEST OFF CACHE BOOL "")
        set(BUILD_GMOCK OFF CACHE BOOL "")
        add_subdirectory(googletest EXCLUDE_FROM_ALL SYSTEM)
    else()
        find_package(GTest CONFIG GLOBAL)
    endif()
endif()
