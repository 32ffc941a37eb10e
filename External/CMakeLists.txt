find_path(SHALE_SPIRV_GRAMMAR_DIR spirv.core.grammar.json PATH_SUFFIXES spirv/unified1 REQUIRED)
set(SHALE_SPIRV_SUPPLEMENT "${CMAKE_CURRENT_SOURCE_DIR}/spirv-supplement.txt" PARENT_SCOPE)
