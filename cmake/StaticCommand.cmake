# Links a program so that it starts quickly. Loading shared runtimes takes longer than compiling a shader, and
# once they are gone, most of what is left is page faults: each maps 64 KiB of the program around one address.

include(CheckCXXSourceCompiles)

# The members of the GNU runtimes that every run executes, which would lie scattered over a megabyte. A name
# that another version lacks matches nothing. To renew the lists, hold `perf record -e page-faults -c 1 -d`
# against the linker's map.
set(SHALE_EARLY_libc
    libc-start libc-tls libc-cleanup libc_early_init init-first init-misc elision-conf errno-loc ctype-info
    dl-debug dl-early_allocate dl-find_object dl-load dl-lookup dl-object dl-reloc dl-setup_hash
    dl-support dl-tls* dl-tunables cxa_atexit exit _exit getenv getrandom getrlimit64 *setjmp sigjmp *sigaction
    signal malloc *brk mprotect pthread_mutex_conf pthread_mutex_lock pthread_mutex_unlock fileops genops fileno
    ferror iofclose iofflush iofopen iofread iofwrite iosetvbuf isatty tcgetattr open64 read write close_nocancel
    *stat64 fstatat64 renameat2 unlink
    # These choose among the versions of a string function, and the rest are the versions for current processors.
    mem??? mem???? rawmemchr st[pr]??? st[pr]???? strchrnul str*case strcasecmp str*case*_l wcs??? wcs???? wmem???
    strstr-avx512 memchr-avx2 memchr-evex memcmp-*-movbe memmove-*-erms memset-*-erms strcmp-avx2 strcmp-evex
    strlen-avx2 strlen-evex strrchr-avx2 strrchr-evex)
set(SHALE_EARLY_libm e_asin e_atan2 e_exp e_log e_log2 e_pow s_atan s_expm1 s_fma s_log1p s_nearbyint s_sin s_tan)
set(SHALE_EARLY_libstdc++ new_op* del_op* eh_alloc fs_ops fs_path hashtable_c++0x system_error tree
    memory_resource cxx11-ios_failure string-inst)
set(SHALE_EARLY_libgcc unwind-dw2-fde-dip _popcountsi2)

function(shale_write_startup_script path)
    set(code "")
    set(data "")
    foreach(library libc libm libstdc++ libgcc)
        foreach(member IN LISTS SHALE_EARLY_${library})
            string(APPEND code "        */${library}*.a:${member}.o(.text .text.*)\n")
            if(NOT library STREQUAL "libm")
                string(APPEND data "        */${library}*.a:${member}.o(.rodata .rodata.*)\n")
            endif()
        endforeach()
    endforeach()
    # ':*' is the program's own objects. SPIRV-Tools' static constructors are set aside, for SPIRV/Tools/Tools.cpp to
    # run when it is first used.
    file(CONFIGURE OUTPUT "${path}" @ONLY CONTENT [[
SECTIONS {
    .text.early : {
@code@        KEEP(*(SORT_NONE(.fini)))
        */libstdc++.a:*(.text.startup .text.startup.*)
        :*(.text.startup .text.startup.* .text .text._Z*)
    }
} INSERT BEFORE .text;
SECTIONS {
    .rodata.early : {
        :*(.rodata .rodata.*)
@data@    }
} INSERT AFTER .rodata;
SECTIONS {
    .shale_tools_init : ALIGN(8) {
        shale_tools_constructors = .;
        KEEP(*libSPIRV-Tools*.a:*(.init_array))
        shale_tools_constructors_end = .;
    }
} INSERT BEFORE .init_array;
]])
endfunction()

function(shale_link_statically target)
    if(ENABLE_OPT)
        get_target_property(toolsType SPIRV-Tools-opt TYPE)
    endif()
    if(toolsType STREQUAL "SHARED_LIBRARY" OR CMAKE_CXX_FLAGS MATCHES "-fsanitize" OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
        return()
    endif()
    set(probe "#include <thread>\nint main() { std::thread([] {}).join(); }")
    set(CMAKE_REQUIRED_LINK_OPTIONS -static)
    check_cxx_source_compiles("${probe}" SHALE_CAN_LINK_STATICALLY)
    if(NOT SHALE_CAN_LINK_STATICALLY)
        return()
    endif()
    target_link_options(${target} PRIVATE
        "$<$<NOT:$<CONFIG:Debug>>:-static;LINKER:--gc-sections;LINKER:--wrap=_dl_get_origin>")
    target_compile_definitions(${target} PRIVATE SHALE_WRAPS_ORIGIN)

    # Not every linker can add to its default script.
    set(script "${CMAKE_CURRENT_BINARY_DIR}/Startup.ld")
    shale_write_startup_script("${script}")
    list(APPEND CMAKE_REQUIRED_LINK_OPTIONS "LINKER:-T,${script}")
    check_cxx_source_compiles("${probe}" SHALE_CAN_ORDER_STARTUP)
    if(SHALE_CAN_ORDER_STARTUP)
        target_link_options(${target} PRIVATE "$<$<NOT:$<CONFIG:Debug>>:LINKER:-T,${script}>")
        set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${script}")
    endif()
endfunction()
