# What is installed, the CMake and pkg-config packages that describe it, and the archives that CPack makes.

include(CMakePackageConfigHelpers)

set(glslangLevel 16.6.0)
set(shadercLevel 2026.3.1)
set(packageDir "${CMAKE_INSTALL_LIBDIR}/cmake")
set(staging "${PROJECT_BINARY_DIR}/package")

install(DIRECTORY Library/include/ TYPE INCLUDE)
install(TARGETS ${SHALE_LIBRARIES} glslang-standalone EXPORT glslang-targets)
install(EXPORT glslang-targets NAMESPACE glslang:: DESTINATION "${packageDir}/glslang")
foreach(name IN LISTS SHALE_COMMAND_ALIASES)
    install(PROGRAMS "$<TARGET_FILE_DIR:glslang-standalone>/${name}${CMAKE_EXECUTABLE_SUFFIX}" TYPE BIN)
endforeach()
if(TARGET shale-lsp)
    install(TARGETS shale-lsp)
endif()
if(SHALE_SHADERC)
    install(DIRECTORY Library/Shaderc/include/ TYPE INCLUDE)
    install(TARGETS ${SHALE_SHADERC_LIBRARIES} EXPORT shaderc-targets)
    install(EXPORT shaderc-targets NAMESPACE Shale:: DESTINATION "${packageDir}/Shale")
endif()
install(FILES README.md CHANGELOG.md NOTICE TYPE DOC)
install(DIRECTORY docs/ TYPE DOC)

set(manPage "${staging}/glslangValidator.1")
add_custom_command(OUTPUT "${manPage}" DEPENDS docs/command-line.md cmake/make_man_page.py
    COMMAND Python3::Interpreter "${CMAKE_CURRENT_LIST_DIR}/make_man_page.py" --version ${PROJECT_VERSION}
            "${PROJECT_SOURCE_DIR}/docs/command-line.md" "${manPage}"
    VERBATIM)
add_custom_target(shale-man-page ALL DEPENDS "${manPage}")
foreach(name glslangValidator glslang glslc)
    install(FILES "${manPage}" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1" RENAME ${name}.1)
endforeach()

# Users of a static library link nothing else: it takes in a private copy of SPIRV-Tools as it is installed.
# Where that cannot be done, the packages name SPIRV-Tools as a dependency.
set(isStatic OFF)
set(staticLibraries)
if(NOT BUILD_SHARED_LIBS)
    set(isStatic ON)
    list(APPEND staticLibraries glslang)
endif()
if(SHALE_SHADERC)
    list(APPEND staticLibraries shale-shaderc_combined)
endif()
list(TRANSFORM CMAKE_CXX_IMPLICIT_LINK_LIBRARIES PREPEND -l OUTPUT_VARIABLE runtimeLibs)
list(FILTER runtimeLibs INCLUDE REGEX "^-l(stdc\\+\\+|c\\+\\+|m)$")
list(JOIN runtimeLibs " " runtimeLibs)
set(staticLibs "${runtimeLibs}")

set(needsSpirvTools OFF)
if(ENABLE_OPT)
    get_target_property(toolsType SPIRV-Tools-opt TYPE)
    if(toolsType STREQUAL "STATIC_LIBRARY" AND TARGET SPIRV-Tools-static AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF"
       AND CMAKE_OBJCOPY AND CMAKE_NM)
        cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_LIBDIR BASE_DIRECTORY "/\${CMAKE_INSTALL_PREFIX}" OUTPUT_VARIABLE libDir)
        string(REGEX REPLACE "^/\\$" "$" libDir "${libDir}")
        foreach(library IN LISTS staticLibraries)
            install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY
                COMMAND [[${Python3_EXECUTABLE}]] [[${CMAKE_CURRENT_LIST_DIR}/bundle_archives.py]]
                        --ar [[${CMAKE_AR}]] --nm [[${CMAKE_NM}]] --objcopy [[${CMAKE_OBJCOPY}]]
                        --library [[$<TARGET_FILE:${library}>]]
                        --output \"\$ENV{DESTDIR}${libDir}/$<TARGET_FILE_NAME:${library}>\"
                        [[$<TARGET_FILE:SPIRV-Tools-opt>]] [[$<TARGET_FILE:SPIRV-Tools-static>]])")
        endforeach()
    else()
        set(needsSpirvTools ON)
        set(staticLibs "-lSPIRV-Tools-opt -lSPIRV-Tools ${staticLibs}")
    endif()
endif()
set(glslangLibs -lglslang)
if(isStatic)
    string(APPEND glslangLibs " ${staticLibs}")
endif()

file(RELATIVE_PATH prefixFromPkgConfig "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
foreach(file glslang-config.cmake glslang-config-version.cmake ShaleConfig.cmake glslang.pc)
    configure_file("${CMAKE_CURRENT_LIST_DIR}/${file}.in" "${staging}/${file}" @ONLY)
endforeach()
write_basic_package_version_file("${staging}/ShaleConfigVersion.cmake" COMPATIBILITY SameMinorVersion)
install(FILES "${staging}/glslang-config.cmake" "${staging}/glslang-config-version.cmake"
        DESTINATION "${packageDir}/glslang")
install(FILES "${staging}/ShaleConfig.cmake" "${staging}/ShaleConfigVersion.cmake" cmake/ShaleShaders.cmake
        DESTINATION "${packageDir}/Shale")
install(FILES "${staging}/glslang.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
if(SHALE_SHADERC)
    foreach(module shaderc shaderc_combined shaderc_static)
        set(moduleLibs "-lshaderc_combined ${staticLibs}")
        if(module STREQUAL "shaderc")
            set(moduleLibs -lshaderc_shared)
        endif()
        configure_file("${CMAKE_CURRENT_LIST_DIR}/shaderc.pc.in" "${staging}/${module}.pc" @ONLY)
        install(FILES "${staging}/${module}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
    endforeach()
endif()

if(PROJECT_IS_TOP_LEVEL)
    if(WIN32)
        set(CPACK_GENERATOR ZIP)
    elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux")
        set(CPACK_GENERATOR TGZ DEB)
    else()
        set(CPACK_GENERATOR TGZ)
    endif()
    set(CPACK_PACKAGE_NAME shale)
    set(CPACK_PACKAGE_CONTACT "The Shale project")
    set(CPACK_STRIP_FILES ON)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_PROVIDES "glslang-tools, glslang-dev, glslc, libshaderc1, libshaderc-dev")
    set(CPACK_DEBIAN_PACKAGE_CONFLICTS "${CPACK_DEBIAN_PACKAGE_PROVIDES}")
    include(CPack)
endif()
