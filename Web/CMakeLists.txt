# The npm package, in BUILD/npm. The WebAssembly module stands alone, without Emscripten's JavaScript.

add_executable(shale-web Bindings.cpp)
shale_configure_target(shale-web)
shale_link_layers(shale-web)
target_include_directories(shale-web PRIVATE "${PROJECT_SOURCE_DIR}/Library/include")
set_target_properties(shale-web PROPERTIES SUFFIX .wasm)
target_link_options(shale-web PRIVATE --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
                    -sINITIAL_MEMORY=4MB -sERROR_ON_UNDEFINED_SYMBOLS=0)

set(package "${PROJECT_BINARY_DIR}/npm")
configure_file(package.json.in "${package}/package.json" @ONLY)
configure_file(shale.d.ts "${package}/shale.d.ts" COPYONLY)
configure_file(../docs/web.md "${package}/README.md" COPYONLY)
configure_file(../NOTICE "${package}/NOTICE" COPYONLY)
configure_file(../Examples/Web/index.html "${package}/index.html" COPYONLY)
add_custom_command(OUTPUT "${package}/shale.js" DEPENDS shale-web shale.js embed.py
    COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/embed.py" --version ${PROJECT_VERSION}
            "${CMAKE_CURRENT_SOURCE_DIR}/shale.js" $<TARGET_FILE:shale-web> "${package}/shale.js"
    VERBATIM)
add_custom_target(shale-npm ALL DEPENDS "${package}/shale.js")
