shale_add_layer(scalar USES support)

# A fused multiply-add rounds once, so folded constants would depend on the processor.
if(NOT MSVC)
    target_compile_options(shale_scalar PRIVATE -ffp-contract=off)
endif()
